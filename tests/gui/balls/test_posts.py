"""A solution that the reader refuses is entered into My tree, and gets its verdict there."""

import pytest

from balance_app.balls import Puzzle
from balance_app.cli.commands import run
from balance_app.play.balls.moves import Source, Start
from tests.driving import click, dialog, find_button, press, refocus, retype
from tests.gui.balls.actions import cards, load, type_balls

GERMAN = "Zuerst wiegen wir ABCD gegen EFGH. Bleibt sie stehen, so kommen IJK dran, und zuletzt L."
HALF_READ = (
    "Weigh 1-4 against 5-8.\n  If they balance, weigh 9 10 11 against 1 2 3.\n  Else shuffle cleverly 1 2 5."
)
SCOPE = "The text's words were not checked, so compare its answers with those in the tree."


@pytest.fixture
def paste(window, tab, wait):
    def check(text):
        press("Ctrl+K")
        dialog().editor.setPlainText(text)
        wait()
        click(dialog(), "Enter its weighings")
        refocus(window)
        wait()

    return check


@pytest.fixture
def enter(tab, wait):
    """Each entry is a weighing, as `left/right`, or else the name of a button."""

    def entries(*made):
        for entry in made:
            if "/" in entry:
                tab.controls.left_field.setFocus()
                retype(tab.controls.left_field, entry.split("/")[0] + "\n")
                retype(tab.controls.right_field, entry.split("/")[1] + "\n")
            else:
                click(tab, entry)
            wait()

    return entries


def verdict(tab):
    assert tab.ending.isVisible()
    assert tab.ending.comment.text().endswith(SCOPE)
    return tab.ending.headline.text(), tab.ending.comment.text().removesuffix(" " + SCOPE)


def test_a_twelve_ball_post_takes_eight_weighings_in_its_own_letters(tab, paste, enter):
    paste(GERMAN)
    assert (tab.post.text.toPlainText(), tab.post.text.isVisible()) == (GERMAN, True)
    assert {piece.token.look.label for piece in tab.view.balance_scene.pieces.values()} == set("ABCDEFGHIJKL")
    assert tab.message.text().startswith("What does the text weigh first?")
    enter("ABCD/e-h", "IJK/ABC", "L/A", "I/J", "Mirror")
    assert (
        tab.message.text()
        == "After A B C D against E F G H goes down on the left, what does the text weigh next?"
    )
    load(tab, [1, 2, 5], [3, 4, 6])
    enter("Enter this weighing", "G/H", "A/B", "C/D")
    assert (tab.ending.isVisible(), tab.message.text().endswith("press Mirror.")) == (False, True)
    enter("Mirror")
    assert verdict(tab) == (
        "✓ The weighings in this tree always work",
        "It finds the answer in all 24 cases, within 3 weighings.",
    )
    assert not any([tab.whole_tree, tab.is_won, tab.ending.marks.isVisible()])


def test_what_was_read_is_filled_in_and_marked_and_the_rest_is_asked(tab, paste, enter):
    paste(HALF_READ)
    (shaded,) = tab.post.text.extraSelections()
    assert shaded.cursor.selectedText().strip().endswith("against 1 2 3.")
    assert tab.post.caption.text().startswith("2 weighings were read")
    asked = tab.message.text()
    assert asked.endswith("balances, and then 9 10 11 against 1 2 3 balances, what does the text weigh next?")
    enter("12/1")
    marked = {
        str(node.place.weighing) for said, node in cards(tab.own_tree.tree).items() if "read from" in said
    }
    assert marked == {"1 2 3 4 v 5 6 7 8", "9 10 11 v 1 2 3"}
    enter("Undo")
    assert (tab.message.text(), tab.store.game.tree) == (asked, tab.store.game.start.tree)


def test_a_wrong_post_gets_its_verdict_with_two_cases_that_it_confuses(tab, paste, enter):
    paste("先把球分成四堆，再慢慢试。")
    enter("1-3/4-6", "7-9/1-3", "10/11")
    headline, why = verdict(tab)
    assert headline == "✗ The weighings in this tree do not always work"
    assert why.startswith("It gives the same outcomes when ball 10 is heavy as when ball 11 is light.")
    assert why.endswith("10 against 11 goes down on the left, no weighing is left.")
    enter("Enter the other branches")
    assert tab.message.isVisible()


def test_a_post_that_finds_the_fake_but_not_which_way_is_told_so(tab, paste, enter):
    paste(HALF_READ)
    enter("It stops here", "9/10", "Mirror", "1 2 5/3 4 6", "7/8", "1/2", "3/4", "Mirror")
    assert verdict(tab)[1].endswith(
        "it stops. It does always find which ball is fake, but not always whether that is heavy or light."
    )


def test_a_post_that_needs_an_extra_weighing_takes_too_long(tab, paste, enter):
    tab.store.play(Start(Puzzle(3, "heavy"), Source.ADVERSARY, weighings=0))
    paste("Wir wiegen 1 gegen 2, fertig.")
    enter("1/2")
    assert verdict(tab)[0] == "✗ The weighings in this tree take too long"


def test_a_fixed_plan_takes_one_entry_a_weighing_under_names_that_the_user_gives(tab, paste, enter):
    paste("Drei Wägungen, mit 12 Buchstaben: mado gegen like, meto gegen find, fake gegen coin.")
    retype(tab.post.names, "famdontlicke\n")
    everywhere = tab.controls.everywhere.text()
    enter("mado/like", everywhere, "meto/find", everywhere, "fake/coin")
    assert verdict(tab)[0] == "✓ The weighings in this tree always work"


@pytest.mark.parametrize(("typed", "problem"), [("AB/CX", "No ball is called “X”"), ("AB/C", "")])
def test_a_bad_entry_is_refused_and_the_question_stays(tab, paste, enter, typed, problem):
    paste(GERMAN)
    enter(typed)
    assert tab.message.text().startswith(problem or tab.store.game.obstacle)
    assert ("What does the text weigh first?" in tab.message.text(), tab.store.game.tree) == (True, ())


def test_the_players_own_tree_is_kept_apart(window, tab, paste, enter, open_window):
    load(tab, [1], [2])
    enter("Weigh")
    own = tab.store.game.tree
    paste(GERMAN)
    assert tab.store.game.tree == ()
    enter("ABCD/EFGH")
    resumed = open_window()
    assert resumed.tabs.named["balls"].message.text() == tab.message.text()
    resumed.close()
    refocus(window)
    for leave in ("Stop checking", "New game"):
        enter(leave)
        game = tab.store.game
        assert (game.tree, game.source, game.labels, tab.post.isVisible()) == (own, Source.HIDDEN, {}, False)
    assert find_button(tab, "Weigh")
    paste(GERMAN)
    enter("AB/CD")
    for balls in ("9", "12"):
        type_balls(tab, balls)
    assert tab.store.game.tree == own


def test_the_command_line_points_to_the_window(tmp_path, capsys):
    (post := tmp_path / "post.txt").write_text(GERMAN, encoding="utf-8")
    assert run(["verify", str(post)]) == 2
    said = capsys.readouterr().err
    assert ("press “Enter its weighings”" in said, "You could write" in said) == (True, False)


@pytest.mark.parametrize(
    ("puzzle", "entries", "said"),
    [
        (Puzzle(3, "heavy", scale="digital"), ["1 2"], "1 2 on the scale gives"),
        (Puzzle(3, "heavy", lies=1), ["1/2", "It stops here"], "It gives the same outcomes when"),
        (Puzzle(1000, "heavy"), ["1-333/334-666", "It stops here"], "balances, it stops."),
    ],
)
def test_a_post_is_entered_under_further_rules(tab, paste, enter, wait, puzzle, entries, said):
    tab.store.play(Start(puzzle, Source.ADVERSARY))
    paste("Wir wiegen 1 und 2, dann sehen wir weiter.")
    if puzzle.digital:
        retype(tab.controls.left_field, entries[0] + "\n")
        wait()
    else:
        enter(*entries)
    assert said in tab.message.text() + tab.ending.comment.text()

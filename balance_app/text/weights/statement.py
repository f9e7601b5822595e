"""A puzzle of weights or of bags in words, and the example that defeats a choice."""

from collections.abc import Iterable, Sequence

from balance_app.text.common import abridged, sentences
from balance_app.text.language import _, ngettext
from balance_app.weights import BagCase, BagsPuzzle, Fake, Least, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.numbers import runs_text
from balance_app.weights.model.puzzle import ANY
from balance_app.weights.model.reach import Collision, Gap


def listed(numbers: Iterable[int]) -> str:
    return abridged(_(", ").join(map(str, numbers)), 300)


def cost_phrase(puzzle: Puzzle, cost: int) -> str:
    """A number of whatever the puzzle counts."""
    if isinstance(puzzle, WeightsPuzzle):
        template = ngettext("{count:,} weight", "{count:,} weights", cost)
    elif puzzle.least is Least.TOTAL:
        template = ngettext("{count:,} coin in all", "{count:,} coins in all", cost)
    else:
        template = ngettext("{count:,} coin from a bag", "{count:,} coins from a bag", cost)
    return template.format(count=cost)


def title(puzzle: Puzzle) -> str:
    if isinstance(puzzle, WeightsPuzzle):
        rules = [
            (True, _("Weights for {loads} g")),
            (puzzle.pans is Pans.ONE, _("on one pan")),
            (puzzle.per_pan, _("at most {per_pan} on a pan")),
            (puzzle.total, _("cut from a {total:,} g stone")),
            (puzzle.infer, _("weighing many times")),
            (puzzle.spare, _("{spare} may be lost")),
        ]
        template = _(", ").join(words for holds, words in rules if holds)
        return template.format(
            loads=_loads(puzzle), per_pan=puzzle.per_pan, total=puzzle.total, spare=puzzle.spare
        )
    return ngettext("{count:,} bag of coins", "{count:,} bags of coins", puzzle.bags).format(
        count=puzzle.bags
    )


def statement(puzzle: Puzzle) -> str:
    """Every rule, without any limit on the cost."""
    return _of_weights(puzzle) if isinstance(puzzle, WeightsPuzzle) else _of_bags(puzzle)


def limit_sentence(puzzle: Puzzle, most: int | None) -> str:
    """With no limit, it asks for the least."""
    if most is not None and isinstance(puzzle, BagsPuzzle) and puzzle.least is Least.LARGEST:
        return _("Take no more than {most:,} from any bag.").format(most=most)
    if most is not None:
        template = _("You have {cost}.") if isinstance(puzzle, WeightsPuzzle) else _("Take at most {cost}.")
        return template.format(cost=cost_phrase(puzzle, most))
    if isinstance(puzzle, WeightsPuzzle):
        return _("Use as few weights as you can.")
    if puzzle.least is Least.TOTAL:
        return _("Take as few coins as you can.")
    return _("Keep the most coins that you take from one bag as low as you can.")


def _loads(puzzle: WeightsPuzzle) -> str:
    return abridged(runs_text(puzzle.runs, _(", ")), 200)


def _of_weights(puzzle: WeightsPuzzle) -> str:
    first, last = puzzle.runs[0].start, puzzle.heaviest
    whole_run = len(puzzle.runs) == 1 and first < last
    if puzzle.infer:
        job = (
            _("A parcel weighs a whole number of grams from {first:,} to {last:,}.")
            if whole_run
            else _("A parcel weighs one of {loads} g.")
        )
        job = sentences(job, _("Choose weights that can find out which. You may weigh it many times."))
    else:
        job = (
            _("Choose weights that can balance every load from {first:,} to {last:,} g.")
            if whole_run
            else _("Choose weights that can balance each of these loads: {loads} g.")
        )
    return sentences(job.format(first=first, last=last, loads=_loads(puzzle)), rules_sentences(puzzle))


def rules_sentences(puzzle: WeightsPuzzle) -> str:
    """Those about the weights, whatever the loads are."""
    per_pan = ngettext(
        "A pan holds only {count} weight.", "A pan holds at most {count} weights.", puzzle.per_pan or 0
    )
    spare = ngettext(
        "They must still work if any one is lost.",
        "They must still work if any {count} are lost.",
        puzzle.spare,
    )
    return sentences(
        _("They are all the pieces of one stone of {total:,} g.").format(total=puzzle.total)
        if puzzle.total
        else "",
        where_sentence(puzzle.pans),
        per_pan.format(count=puzzle.per_pan) if puzzle.per_pan else "",
        spare.format(count=puzzle.spare) if puzzle.spare else "",
    )


def where_sentence(pans: Pans) -> str:
    return (
        _("Weights may stand on both pans.")
        if pans is Pans.BOTH
        else _("No weight may stand beside the load.")
    )


def coins_sentence(puzzle: BagsPuzzle) -> str:
    """Nothing if a bag holds any number."""
    template = ngettext("A bag holds {count:,} coin.", "A bag holds {count:,} coins.", puzzle.coins or 0)
    return template.format(count=puzzle.coins) if puzzle.coins else ""


def loss_sentence(masses: Sequence[int]) -> str:
    """Nothing if no weight is lost."""
    template = ngettext(
        "Suppose that the {lost} g weight is lost.",
        "Suppose that the weights of {lost} g are lost.",
        len(masses),
    )
    return template.format(lost=listed(masses)) if masses else ""


def _of_bags(puzzle: BagsPuzzle) -> str:
    counts = puzzle.fake_counts
    if puzzle.fakes == ANY:
        false = _("Any of {bags:,} bags, from none to all, may hold only false coins.")
    elif len(counts) > 1:
        false = _("Of {bags:,} bags, from {least} to {most} hold only false coins.")
    else:
        false = ngettext(
            "One of {bags:,} bags holds only false coins.",
            "{most} of {bags:,} bags hold only false coins.",
            counts[0],
        )
    differ = {
        Fake.LIGHT: _("Each false coin is 1 g too light."),
        Fake.HEAVY: _("Each false coin is 1 g too heavy."),
        Fake.EITHER: _("The false coins are all 1 g too light, or all 1 g too heavy."),
    }[puzzle.fake]
    ask = (
        _("Take coins so that one reading of a digital scale tells which bags are false, and which way.")
        if puzzle.fake is Fake.EITHER
        else ngettext(
            "Take coins so that one reading of a digital scale tells which bag is false.",
            "Take coins so that one reading of a digital scale tells which bags are false.",
            counts[-1],
        )
    )
    return sentences(
        false.format(bags=puzzle.bags, least=counts[0], most=counts[-1]),
        differ,
        coins_sentence(puzzle),
        ask,
    )


def case_phrase(case: BagCase) -> str:
    if not case.bags:
        return _("no bag is false")
    heavy = ngettext("bag {bags} is heavy", "bags {bags} are heavy", len(case.bags))
    light = ngettext("bag {bags} is light", "bags {bags} are light", len(case.bags))
    return (heavy if case.sign > 0 else light).format(bags=listed(case.bags))


def defeat_sentence(defeat: Gap | Collision, numbers: Sequence[int]) -> str:
    if isinstance(defeat, Collision):
        template = _("The scale reads {reading} g when {first}, and also when {second}.")
        reading = f"{defeat.reading:+,}".replace("-", "−") if defeat.reading else "±0"
        return template.format(
            reading=reading, first=case_phrase(defeat.first), second=case_phrase(defeat.second)
        )
    template = (
        _("These weights cannot balance a load of {load:,} g.")
        if defeat.other is None
        else _("These weights cannot tell {load:,} g from {other:,} g.")
    )
    return sentences(
        loss_sentence([numbers[at] for at in defeat.lost]),
        template.format(load=defeat.load, other=defeat.other),
    )

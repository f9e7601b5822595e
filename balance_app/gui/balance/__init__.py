"""The balance and the digital scale that every game shows, and dragging things onto them."""

from balance_app.gui.balance.pieces import Token
from balance_app.gui.balance.view import BalanceView, place_name

__all__ = ["BalanceView", "Token", "place_name"]

"""As much of Discord as it takes to test discord.py's HTTP and gateway layers, on loopback."""

from tests.standin.faults import Fault
from tests.standin.model import Channel, Interaction, Json, Message
from tests.standin.server import BOT_TOKEN, StandIn

__all__ = ["BOT_TOKEN", "Channel", "Fault", "Interaction", "Json", "Message", "StandIn"]

"""As much of Discord as it takes to test discord.py's HTTP and gateway layers, on loopback."""

from tests.standin.faults import Fault
from tests.standin.model import INVITED, Channel, Interaction, Json, Message, Permission
from tests.standin.server import BOT_TOKEN, StandIn

__all__ = [
    "BOT_TOKEN",
    "INVITED",
    "Channel",
    "Fault",
    "Interaction",
    "Json",
    "Message",
    "Permission",
    "StandIn",
]

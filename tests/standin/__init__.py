"""As much of Discord as it takes to test discord.py's HTTP and gateway layers, on loopback."""

from tests.standin.faults import Fault, Keeping
from tests.standin.model import INVITED, Channel, Interaction, Json, Message, Permission, Refusal
from tests.standin.server import BOT_TOKEN, StandIn

__all__ = [
    "BOT_TOKEN",
    "INVITED",
    "Channel",
    "Fault",
    "Interaction",
    "Json",
    "Keeping",
    "Message",
    "Permission",
    "Refusal",
    "StandIn",
]

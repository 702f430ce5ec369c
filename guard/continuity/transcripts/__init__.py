"""Streams what was said, and which tools were called, out of transcripts and journals."""

from guard.continuity.transcripts.entries import RecordedCall, Turn
from guard.continuity.transcripts.reader import Transcript, turns_of

__all__ = ["RecordedCall", "Transcript", "Turn", "turns_of"]

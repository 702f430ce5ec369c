"""The optional judge: a language model that rules on resemblances."""

from guard.matching.judge.asking import ask
from guard.matching.judge.errors import JudgeError

__all__ = ["JudgeError", "ask"]

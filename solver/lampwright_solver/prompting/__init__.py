"""A puzzle as a task for a language model: the prompt, and the reward for a reply."""

from lampwright_solver.prompting.prompts import prompt_for
from lampwright_solver.prompting.rewards import reward_for

__all__ = ["prompt_for", "reward_for"]

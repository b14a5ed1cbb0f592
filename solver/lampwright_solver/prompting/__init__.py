"""A puzzle as a task for a language model: the prompt, and the reward for a reply."""

from lampwright_solver.prompting.prompts import prompt_for
from lampwright_solver.prompting.rewards import OUTCOMES, outcome_of, reward_for
from lampwright_solver.prompting.steps import counted_from_zero

__all__ = ["OUTCOMES", "counted_from_zero", "outcome_of", "prompt_for", "reward_for"]

"""What `view` and notebooks can show."""

from ludograph.analysis.result import Result
from ludograph.design.answers.check import Check
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.deduction import Deduction
from ludograph.design.answers.study import Study

AnyAnswer = Result | Comparison | Study | Deduction | Check

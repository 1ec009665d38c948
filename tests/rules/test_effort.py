"""The short cuts in reading a game give what the long way gives, and save the work that they should."""

import ast

from engines import lines_run
from helpers import race

from ludograph.rules.language.source import Source


def test_each_part_of_a_rule_is_quoted_as_python_quotes_it():
    text = 'if name == "Z\u00fcrich\u2028\f" and (\u00e9 +\r\n    2) > 1:\n    x = f("\U0001f3b2",\n y); z = x'
    source = Source(text, ())
    nodes = [node for node in ast.walk(source.statements[0]) if isinstance(node, ast.expr | ast.stmt)]
    expected = [" ".join(ast.get_source_segment(text, node).split()) for node in nodes]
    assert [source.place(node).text for node in nodes] == expected


def test_four_times_the_faces_take_about_four_times_the_work():
    race(5).start()
    few, many = (lines_run(lambda faces=faces: race(5, roll=f"d{faces}").start()) for faces in (150, 600))
    assert many < 4.2 * few

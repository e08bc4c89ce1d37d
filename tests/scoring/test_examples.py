import doctest
import importlib
import pkgutil

from pokergrid import scoring


def test_the_examples_in_docstrings_run():
    modules = pkgutil.walk_packages(scoring.__path__, "pokergrid.scoring.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.failed for result in results) == 0 < sum(result.attempted for result in results)


def test_every_public_function_has_an_example():
    for public in (scoring.score, scoring.parse_grids, scoring.Options, scoring.Grid.from_rows, scoring.Grid.rotated):
        examples = doctest.DocTestParser().get_examples(public.__doc__)
        assert any(public.__name__ in example.source for example in examples)
        assert examples[-1].want

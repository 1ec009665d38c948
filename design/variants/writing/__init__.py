"""Writing into a game file as a person would, so that it keeps its comments, its order and its style."""

from ludograph.design.variants.writing.files import (
    as_file,
    unfit_variants,
    with_value,
    with_variant,
    with_variant_as_comment,
)

__all__ = ["as_file", "unfit_variants", "with_value", "with_variant", "with_variant_as_comment"]

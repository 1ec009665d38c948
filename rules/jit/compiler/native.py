"""All that speaks to LLVM: from a unit's text to machine code, and from that to addresses in this process."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import llvmlite
from llvmlite import binding as llvm

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
_FEATURES = llvm.get_host_cpu_features().flatten()
# Machine code is good only where all this is the same.
PLATFORM = f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {_FEATURES} {llvmlite.__version__}"


def machine_code(text: str, *, vectorised: bool) -> bytes:
    machine, module = _machine(), llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = vectorised
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def loaded(code: bytes, names: Sequence[str]) -> list[int]:
    """The addresses of these entries. They last as long as the process, in which no name may come twice."""
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    return [_engine().get_function_address(name) for name in names]


def _machine() -> Any:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), _FEATURES, opt=2, jit=True)


@cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())

"""Rules compiled with none of LLVM's optimisations. That takes a quarter of the time, and they play more slowly."""

from functools import cache

from llvmlite import binding as llvm

from ludograph.rules.jit import compiling
from ludograph.rules.jit.compiler import native

_loaded, _machine_code = compiling._loaded, native.machine_code
_addresses = cache(compiling._addresses.__wrapped__)


def use(monkeypatch):
    """Such code is kept apart from the usual, in this process and on disk. Agents and the solver are as usual."""
    monkeypatch.setattr(compiling, "_addresses", _addresses)
    monkeypatch.setattr(compiling, "_loaded", _loaded_apart)
    monkeypatch.setattr(native, "machine_code", _quick_machine_code)


def _loaded_apart(kernels, case, write, *, for_python):
    return _loaded(kernels, case if for_python else ("unoptimised", case), write, for_python=for_python)


def _quick_machine_code(text, *, vectorised):
    if vectorised:
        return _machine_code(text, vectorised=True)
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(llvm.get_host_cpu_name(), native._FEATURES, opt=0, jit=True)
    module = llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    return machine.emit_object(module)

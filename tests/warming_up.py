"""What any worker of a studio does first: it imports, and translates the kernels."""

import gc
import importlib

import ludograph as lg

for module in ("design.studio.workbench", "rules.engine.compiled_form", "rules.jit.compiler.native"):
    importlib.import_module(f"ludograph.{module}")
for name in ("ludo", "shangri-la", "ticket-to-ride"):
    lg.load(name).start()
gc.freeze()

"""The API's own types, written out for TypeScript as the namespace `Api`."""

import json
import pkgutil
from importlib import import_module

from msgspec import Struct, inspect
from snaps_rt_api import routes
from snaps_rt_api.progress import ProgressLine

SIMPLE = {
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "any",
    inspect.RawType: "Certificate",  # all that is ever passed on unread
}


def declarations():
    modules = (
        import_module(f"{routes.__name__}.{each.name}")
        for each in pkgutil.iter_modules(routes.__path__)
    )
    endpoints = [each for module in modules for each in getattr(module, "endpoints", ())]
    writer = Writer()
    lines = ["interface Routes {"]
    for endpoint in endpoints:
        answer = writer.spell(inspect.type_info(endpoint.answer))
        lines.append(f'"{endpoint.method} {endpoint.plain_path}": {answer};')
    lines.append("}")
    for shape in (ProgressLine, *(body for each in endpoints for body in each.body.values())):
        writer.spell(inspect.type_info(shape))
    return "\n".join(["declare namespace Api {", *lines, *writer.interfaces, "}"])


class Writer:
    def __init__(self):
        self.interfaces = []
        self._names: dict[type[Struct], str] = {}

    def spell(self, shape):
        match shape:
            case inspect.StructType():
                return self._names.get(shape.cls) or self._declare(shape)
            case inspect.UnionType(types=types):
                return " | ".join(map(self.spell, types))
            case inspect.LiteralType(values=values):
                return " | ".join(map(json.dumps, values))
            case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item):
                return f"({self.spell(item)})[]"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(self.spell, items))}]"
            case inspect.DictType(value_type=value):
                return f"Record<string, {self.spell(value)}>"
        return SIMPLE[type(shape)]

    def _declare(self, shape):
        name = shape.cls.__name__
        while name in self._names.values():
            name += "_"
        self._names[shape.cls] = name
        omits = shape.cls.__struct_config__.omit_defaults
        fields = [
            f"{field.encode_name}{'?' * (omits and not field.required)}: {self.spell(field.type)};"
            for field in shape.fields
        ]
        self.interfaces.append(f"interface {name} {{ {' '.join(fields)} }}")
        return name

"""What a statement defines, in any of the grammars."""

from typing import TYPE_CHECKING

from .code_parser import node_types

if TYPE_CHECKING:
    from tree_sitter import Node


_FUNCTION_VALUES = node_types(
    "arrow_function class func_literal function_expression generator_function"
)
# These have their name in the field `name`.
_DEFINITIONS = _FUNCTION_VALUES | node_types(
    """abstract_class_declaration abstract_method_signature alias_declaration
    annotation_type_declaration class_declaration class_definition compact_constructor_declaration
    concept_definition constructor_declaration enum_declaration enum_item function_declaration
    function_definition function_item function_signature function_signature_item
    generator_function_declaration interface_declaration internal_module macro_definition
    method_declaration method_definition method_elem method_signature mod_item module
    namespace_definition preproc_function_def record_declaration struct_item trait_item type_alias
    type_alias_declaration type_item type_spec union_item"""
)
# C writes `struct point` both to define it and to use it.
_C_TYPES = node_types("class_specifier enum_specifier struct_specifier union_specifier")
_C_DECLARATIONS = node_types("declaration field_declaration function_definition type_definition")
# These define what their last part does.
_WRAPPERS = node_types(
    """ambient_declaration decorated_definition export_statement expression_statement
    friend_declaration linkage_specification template_declaration"""
)
# These define what their part does, if they have only one.
_GROUPS = node_types("lexical_declaration type_declaration var_declaration variable_declaration")
# These name a function that is their value: the fields for the name and for the value.
_BINDINGS = {
    "assignment_expression": ("left", "right"),
    "field_definition": ("property", "value"),
    "pair": ("key", "value"),
    "public_field_definition": ("name", "value"),
    "variable_declarator": ("name", "value"),
}
# These add pointers, references or type arguments to the name in the given field.
_DECORATED_NAMES = {
    "generic_type": "type",
    "reference_type": "type",
    "scoped_type_identifier": "name",
    "template_function": "name",
    "template_type": "name",
}

_LONGEST_NAME = 120


def defined_names(statement: "Node", text: str) -> list[str]:
    """The name that `statement` defines, after those of its owners. Empty if it defines none."""
    spellings = (
        text[node.start_byte : min(node.end_byte, node.start_byte + _LONGEST_NAME)]
        for name in _name_nodes(_unwrapped(statement))
        for node in _qualified(name)
    )
    names = (" ".join(spelling.split()).strip("'\"") for spelling in spellings)
    return [name for name in names if name]


def _unwrapped(node: "Node") -> "Node":
    while node.type in _WRAPPERS or node.type in _GROUPS:
        parts = _parts(node)
        if not parts or (len(parts) > 1 and node.type in _GROUPS):
            break
        node = parts[-1]
    return node


def _name_nodes(node: "Node") -> list["Node | None"]:
    kind, field = node.type, node.child_by_field_name
    if kind in _C_DECLARATIONS and (declarator := field("declarator")):
        return [_declared(node, declarator)]
    if kind in _DEFINITIONS:
        receiver = field("receiver")
        owners = [part.child_by_field_name("type") for part in _parts(receiver)] if receiver else []
        return [*owners, field("name")]
    if kind in _BINDINGS:
        name, value = map(field, _BINDINGS[kind])
        return [name] if value and value.type in _FUNCTION_VALUES else []
    if kind == "impl_item":
        return [field("type")]
    return [_defined_type(field("type") if kind in _C_DECLARATIONS else node)]


def _declared(declaration: "Node", declarator: "Node") -> "Node | None":
    """The name in a C declaration, unless that only declares a variable."""
    is_definition = declaration.type in ("function_definition", "type_definition")
    while declarator.type.endswith("_declarator"):
        is_definition |= declarator.type == "function_declarator"
        inner = declarator.child_by_field_name("declarator") or next(iter(_parts(declarator)), None)
        if inner is None:
            break
        declarator = inner
    return declarator if is_definition else _defined_type(declaration.child_by_field_name("type"))


def _defined_type(node: "Node | None") -> "Node | None":
    if node and node.type in _C_TYPES and node.child_by_field_name("body"):
        return node.child_by_field_name("name")
    return None


def _qualified(name: "Node | None") -> list["Node"]:
    """The plain identifiers in a name such as `Stack<T>::push`."""
    found = []
    pending = [name]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if node.type == "qualified_identifier":
            pending += map(node.child_by_field_name, ("name", "scope"))
        elif node.type == "pointer_type":
            pending += _parts(node)[-1:]
        elif node.type in _DECORATED_NAMES:
            pending.append(node.child_by_field_name(_DECORATED_NAMES[node.type]))
        else:
            found.append(node)
    return found


def _parts(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if not child.is_extra]

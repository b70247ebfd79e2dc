"""The usual rules of an invoice or a receipt, from the keys and descriptions of a schema."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from constrain.extraction.invoices.words import tags_by_word
from constrain.extraction.rules.roles import (
    CHARGES,
    amount_role,
    plain,
    role_of_field,
    tags_of,
    tags_of_field,
)
from constrain.extraction.rules.syntax import Keys, has, is_list, spelled
from constrain.schema.normal_form.shapes import ANY_VALUE, Number, String
from constrain.schema.verbatim import SchemaNode

_DEEPEST = 3  # objects within objects, as in totals.tax.amount
_MOST_MEMBERS = 300  # objects that refer to each other have many thousands

Members = dict[Keys, SchemaNode]


def members_of(node: SchemaNode) -> Members:
    """The values and lists of an object, with those of the objects inside it."""
    return dict(islice(_members(node, ()), _MOST_MEMBERS))


def _members(node: SchemaNode, path: Keys) -> Iterator[tuple[Keys, SchemaNode]]:
    for key in node.keys:
        if not (inner := node.child(key)).keys:
            yield (*path, key), inner
        elif len(path) + 1 < _DEEPEST:
            yield from _members(inner, (*path, key))


def is_number(node: SchemaNode) -> bool:
    return has(node, Number) and not node.keys and not is_list(node) and node.shapes != [*ANY_VALUE]


def inferred_rules(node: SchemaNode, is_item: bool) -> list[str]:
    """For a record, or for an item of a list."""
    members = {path: inner for path, inner in members_of(node).items() if "`" not in "".join(path)}
    columns = _columns(members) if is_item else {}
    amounts = [*_row_rules(columns)] if {"quantity", "price"} <= columns.keys() else [*_sums(members)]
    return [*amounts, *_dates(members), *(_parties(members) if any(map(is_number, members.values())) else ())]


def _columns(members: Members) -> dict[str, Keys]:
    """The role of each number of a row. "total" is the line's amount, with tax if there is a "net" too."""
    found = defaultdict[str, list[Keys]](list)
    for path, node in members.items():
        for tags in tags_of_field(" ".join(path), node.description) if is_number(node) else ():
            if role := _column_role(tags):
                found[role].append(path)
                break
    columns = {role: paths[0] for role, paths in found.items() if len(paths) == 1}
    # A bare "price" is that of the line if there is a price for one, or no quantity.
    if "bare" in columns:
        is_of_line = "price" in columns or "quantity" not in columns
        columns.setdefault("amount" if is_of_line else "price", columns["bare"])
    if "amount" in columns:
        columns.setdefault("net" if "total" in columns else "total", columns["amount"])
    return columns


def _column_role(tags: frozenset[str]) -> str | None:
    role = amount_role(tags - {"items"})
    if role in ("net", "total", "amount", None):
        if "unit" in tags and (role or "quantity" not in tags):
            return "price"
        if "quantity" in tags and "price" not in tags:
            return "quantity"
        if "price" in tags and not tags & {"total", "amount"}:
            return "bare" if role == "amount" or role == "net" else role
    return "other" if "other" in tags else role


def _row_rules(columns: dict[str, Keys]) -> Iterator[str]:
    names = {role: spelled(path) for role, path in columns.items()}
    if amount := names.get("net") or names.get("total"):
        yield f"{names['quantity']} * {names['price']} ~= {amount}"
    if {"net", "tax", "total"} <= names.keys():
        yield f"{names['net']} + {names['tax']} ~= {names['total']}"


def _sums(members: Members) -> Iterator[str]:
    amounts, tables = _amounts(members)
    subjects = {spelled(path): _subject(path[-1]) for path, node in members.items() if is_number(node)}

    def only(*roles: str) -> str | None:
        return next((amounts[role][0] for role in roles if len(amounts[role]) == 1), None)

    net, total = only("net"), only("total", "due") or (None if amounts["total"] else only("amount"))
    if net and total and subjects.get(net) and subjects.get(total) not in (subjects[net], frozenset()):
        return  # such as net_income and total_revenue
    if not amounts["net"] and amounts["total"] and (left := only("due")) and (fee := only("fee")):
        yield f"{total} - abs({fee}?) ~= {left} or {total} + {fee}? ~= {left}"
        amounts["fee"].clear()
    added = [f" - abs({_optional(name)})" for name in amounts["discount"]]
    added += [f" + {_optional(name)}" for role in (*CHARGES, "tax") for name in amounts[role]]
    if net and total and added:
        yield f"{net}{''.join(added)} ~= {total}"
    if len(tables) == 1 and (net or total):
        ways = [f"{lines} ~= {net}" for lines in tables[0] if net]
        yield " or ".join([*ways, *(f"{lines}{''.join(added)} ~= {total}" for lines in tables[0] if total)])
    if total and (paid := only("paid")):
        if change := only("change"):
            yield f"{total} + abs({change}) ~= {paid}" + "".join(f" + {card}?" for card in amounts["card"])
        elif (due := only("due")) and due != total:
            yield f"{total} - abs({paid}) ~= {due}"


def _subject(key: str) -> frozenset[str]:
    """The words of a key that are not about bills, such as "calories"."""
    return frozenset(word for word in plain(key).split() if not all(tags_by_word(word)))


def _optional(name: str) -> str:
    return name if name.startswith("sum(") else f"{name}?"


def _amounts(members: Members) -> tuple[dict[str, list[str]], list[list[str]]]:
    """The amounts by role, and for each table of things billed the ways in which it may add up."""
    amounts, lists = defaultdict[str, list[str]](list), {}
    for path, node in members.items():
        if is_number(node) and (role := role_of_field(path[-1], node.description)):
            # In total.amount the object's key names the role, and in totals.tax the value's own does.
            role = (role_of_field(" ".join(path), node.description) or role) if role == "amount" else role
            amounts[role].append(spelled(path))
    for path, node in members.items() if amounts else ():
        if is_list(node) and (ways := _ways_to_add(path, _columns(members_of(node.child(0))))):
            lists[path] = ways
    roles = {path: amount_role(tags_of(path[-1])) for path in lists}
    named = [
        path for path in lists if "items" in tags_of(path[-1]) and roles[path] not in ("tax", "discount")
    ]
    # Any other list may hold a product's variants, a recipe's ingredients or an account's movements.
    is_bill = any(amounts[role] for role in ("tax", "discount", *CHARGES)) or any(
        is_number(node)
        and role_of_field(path[-1], node.description) in ("net", "total")
        and not (_subject(path[-1]) and _subject(node.description or path[-1]))
        for path, node in members.items()
    )
    others = ("tax", "discount", "paid", *(CHARGES if amounts["net"] and amounts["total"] else ()))
    tables = named or [
        path
        for path in lists
        if roles[path] not in others
        and (is_bill or "quantity" in _columns(members_of(members[path].child(0))))
    ]
    for path, role in roles.items():
        if path not in tables and role in ("tax", "discount", *CHARGES) and not amounts[role]:
            amounts[role].append(lists[path][0])
    return amounts, [lists[path] for path in tables]


def _ways_to_add(path: Keys, columns: dict[str, Keys]) -> list[str]:
    names = {role: spelled((*path, *column)) for role, column in columns.items()}
    if "tax" in tags_of(path[-1]):
        return [f"sum({name}?)" for name in [names.get("tax") or names.get("total")] if name]
    if amount := names.get("net") or names.get("total"):
        return [f"sum({amount}?)"]
    if {"quantity", "price"} <= names.keys():
        product = f"sum({names['quantity']} * {names['price']})"
        return [product, f"sum({names['price']}?)"] if "bare" in names else [product]
    return []


def _dates(members: Members) -> Iterator[str]:
    found = defaultdict[str, list[str]](list)
    for path, node in members.items():
        if has(node, String) and not is_list(node):
            own, described = tags_of_field(path[-1], node.description)
            tags = own if own & {"deadline", "issue"} else own | described
            is_date = node.is_date or "date" in own
            if is_date and (
                role := "deadline" if "deadline" in tags else "issue" if "issue" in tags else None
            ):
                found[role].append(spelled(path))
            elif "date" in own and path[-1].isalpha():
                found["date"].append(spelled(path))
    issued = found["issue"] or found["date"]
    if len(found["deadline"]) == len(issued) == 1 and (
        found["issue"] or any(map(is_number, members.values()))
    ):
        yield f"{found['deadline'][0]} >= {issued[0]}"


def _parties(members: Members) -> Iterator[str]:
    found = defaultdict[str, list[str]](list)
    for path, node in members.items():
        words = " ".join(path).replace("_", " ").split()
        tags = [tags_of(word) for word in words]
        # Every word has to be about the party or its name, unlike in seller_address.
        if has(node, String) and (len(words) == 1 or all(tags)):
            for role in {"seller", "buyer"} & (named := frozenset().union(*tags)):
                found[role] += [spelled(path)] * (named <= {role, "name"})
    if len(found["seller"]) == len(found["buyer"]) == 1:
        yield f"{found['seller'][0]} != {found['buyer'][0]}"

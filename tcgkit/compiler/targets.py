"""An ability's targets: whether it has them, picking them, and checking them again when it resolves."""

import ast

from attrs import Factory, define, evolve, frozen

from tcgkit.compiler import attributes, derived, folds, sequences, values
from tcgkit.compiler.builtins import FUNCTIONS, questions
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import BEGAN, EMPTY, ME, SOURCE, Snippet, all_of, invoke, snip
from tcgkit.compiler.values import Block, Result, Sequence, Value

_CAN_BE_GONE = (*values.THINGS, values.SLOT)


@frozen
class _Pick:
    """One value that a link keeps. A target() of several values has one for each."""

    call: ast.Call
    items: ast.expr
    want: str | None
    found: Value  # what the effect reads
    required: bool
    follows: bool  # whether the pick before is of the same call
    named: dict[str, ast.Call]  # the earlier targets that `items` uses


@define
class Targets:
    """`scope` is the ability's before its effect has named anything. `room` is what its link has left."""

    scope: Scope
    body: list[ast.stmt]
    room: int
    _picks: list[_Pick] = Factory(list)
    _several: set[ast.Call] = Factory(set)

    def add(self, scope: Scope, call: ast.Call, want: str | None) -> Result:
        """Compile a call of target() in the effect."""
        if not any(each.call is call for each in self._picks):
            args = FUNCTIONS["target"].signature.bind(scope, call)
            least, most = self._bounds(scope, args)
            pick = _Pick(
                call, args["items"], want, Value(EMPTY, values.NONE), True, False, self._named(scope, args)
            )
            items = self._items(self.scope, pick, self._found())
            if call in self._several and items.type not in _CAN_BE_GONE:
                raise scope.error(
                    call, f"several targets are cards, players or slots, not each a {items.type}"
                )
            if len(self._picks) + most > self.room:
                raise scope.error(
                    call, f"this ability has room for {self.room} targets; use subset() for more"
                )
            for index in range(most):
                found = items.item(scope.local())
                self._picks.append(evolve(pick, found=found, required=index < least, follows=index > 0))
        return self._result(call, self._found())

    def possible(self) -> Snippet:
        """Code for whether every required target can be picked, if there is any."""
        return self._can_finish(self.scope, [])

    def write(self, enter: Block, effect: Block) -> list[Snippet]:
        """Pick the targets in one block and check them again in the other. Gives the values to keep."""
        picked: list[Snippet] = []
        for pick in self._picks:
            local, items = self.scope.local(), self._candidates(self.scope, picked)
            declined = EMPTY if pick.required else self._can_finish(self.scope, [*picked, snip(0)]) or snip(1)
            asking = questions.pick(self.scope, items, "target", ME, declined).code
            enter.let(local, snip("{} and {}", picked[-1], asking) if pick.follows else asking)
            if items.type in values.THINGS:
                with enter.under("if {}", local):
                    enter.write(
                        "note(LOG_TARGET, {}, {}, 0, 0)", local, attributes.face(self.scope.build, SOURCE)
                    )
            effect.let(pick.found.code, self._checked(pick, picked, local))
            picked.append(local)
        return picked

    def _checked(self, pick: _Pick, earlier: list[Snippet], value: Snippet) -> Snippet:
        if pick.found.type not in _CAN_BE_GONE:
            return value
        scope = self.scope.but(looks_back=True)
        is_among = folds.contains(scope, self._items(scope, pick, earlier), value)
        if pick.found.type in (values.CARD, values.THING):
            scope.build.features.add("clock")
            return snip("{0} if {1} and {2} else 0", value, invoke("stayed", value, BEGAN), is_among)
        return snip("{0} if {0} and {1} else 0", value, is_among)

    def _bounds(self, scope: Scope, args: Arguments) -> tuple[int, int]:
        given = {}
        for name, node in args.given.items():
            if isinstance(node, ast.Constant) and isinstance(node.value, int):
                given[name] = int(node.value)
            elif name != "items":
                raise scope.error(
                    node, f"write a target's `{name}` out, as in `optional=True` or `at_most=2`"
                )
        if given.keys() <= {"optional"}:
            return int(not given.get("optional")), 1
        least, most = (
            given.get("count", given.get("at_least", 0)),
            given.get("count", given.get("at_most", 0)),
        )
        if given.keys() not in ({"count"}, {"at_most"}, {"at_least", "at_most"}) or most < max(least, 1):
            cause = "a target takes `optional`, or `count`, or `at_most` with an `at_least` that is no larger"
            raise scope.error(args.node, cause)
        self._several.add(args.node)
        return least, most

    def _named(self, scope: Scope, args: Arguments) -> dict[str, ast.Call]:
        """The earlier targets that a target's items use. Nothing else of the effect is known by then."""
        assigned = [each for line in self.body for each in ast.walk(line) if isinstance(each, ast.Assign)]
        picks = {
            ast.unparse(x.targets[0]): y.call for y in self._picks for x in assigned if x.value is y.call
        }
        used = [each for each in ast.walk(args["items"]) if isinstance(each, ast.Name)]
        for name in used:
            if name.id in scope.names.keys() - self.scope.names.keys() - picks.keys():
                cause = f"a target is picked before the effect runs, so it can't use '{name.id}'"
                cause += "; of the effect's names, it knows only those of earlier targets"
                raise scope.error(name, cause)
        return {x.id: picks[x.id] for x in used if x.id in picks and x.id in scope.names}

    def _found(self) -> list[Snippet]:
        return [each.found.code for each in self._picks]

    def _result(self, call: ast.Call, picked: list[Snippet]) -> Result:
        own = [
            evolve(x.found, code=code) for x, code in zip(self._picks, picked, strict=False) if x.call is call
        ]
        if call not in self._several:
            return own[0]
        return derived.joined(own[0].type, [sequences.of_value(self.scope, each) for each in own])

    def _items(self, scope: Scope, pick: _Pick, earlier: list[Snippet]) -> Sequence:
        named = {name: self._result(call, earlier) for name, call in pick.named.items()}
        return sequence(scope.naming(**named), pick.items, pick.want)

    def _candidates(self, scope: Scope, earlier: list[Snippet]) -> Sequence:
        """The next pick's items, without those taken already or after which the rest can't be picked."""
        pick, later = self._picks[len(earlier)], self._picks[len(earlier) + 1 :]
        items = self._items(scope, pick, earlier)
        if taken := [code for x, code in zip(self._picks, earlier, strict=False) if x.call is pick.call]:
            items = derived.filtered(scope, items, lambda x: all_of(snip("{} != {}", x, y) for y in taken))
        if any(each.required and (each.named or each.follows) for each in later):
            inner = scope.but(loops=scope.loops + 1)
            items = derived.filtered(scope, items, lambda x: self._can_finish(inner, [*earlier, x]))
        return items

    def _can_finish(self, scope: Scope, earlier: list[Snippet]) -> Snippet:
        later = self._picks[len(earlier) :]
        if not any(each.required for each in later):
            return EMPTY
        pick = later[0]
        if not any(each.required and (each.named or each.follows) for each in later[1:]):
            rest = self._can_finish(scope, [*earlier, snip(0)])
            own = folds.exists(scope, self._candidates(scope, earlier)) if pick.required else EMPTY
            return all_of(filter(None, [own, rest]))
        taking = folds.exists(scope, self._candidates(scope, earlier))
        if pick.follows:
            taking = all_of([earlier[-1], taking])
        return (
            taking
            if pick.required
            else snip("({} or {})", self._can_finish(scope, [*earlier, snip(0)]), taking)
        )

"""Words that tables commonly use, in English and a few other languages."""

from __future__ import annotations

import re

ALWAYS_MISSING = frozenset({
    "?", "NaN", "nan", "NAN", "<NA>", "NaT", "\\N", "#N/A", "#N/D", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!",
    "#NAME?", "#NULL!",
})  # fmt: skip

PERHAPS_MISSING = frozenset({
    "na", "n/a", "n.a.", "n.a", "n/d", "nd", "n.d.", "k.a.", "null", "(null)", "none", "nil", "nan", "missing",
    "unknown", "(blank)", "-", "--", "---", "–", "—", ".", "..", "...", "*", "??", "~",
})  # fmt: skip
"""In lower case. Each may also be a real category, such as NA for North America."""

ORDINARY_WORDS = frozenset({"none", "nil", "unknown"})
"""Those of PERHAPS_MISSING that are often real categories, whatever they mean in another column."""

TO_PREDICT = " (to predict)"
"""In a download, this ends the name of a number to predict that the reader would not take for one."""

_CLASS = {
    "class", "classes", "label", "labels", "target", "outcome", "species", "diagnosis", "survived", "classe",
    "clase", "klasse", "rótulo", "alvo", "etiqueta", "espécie", "especie", "diagnóstico", "classification",
}  # fmt: skip
_PERHAPS_CLASS = {
    "y", "category", "type", "group", "result", "response", "output", "decision", "variety", "cultivar", "quality",
    "churn", "default", "play", "purchased", "approved", "spam", "fraud", "attrition", "exited", "categoria", "tipo",
    "grupo", "resultado",
}  # fmt: skip
_QUANTITY = {
    "y", "target", "label", "outcome", "response", "output", "price", "sale price", "saleprice", "house price",
    "selling price", "median house value", "med house val", "medv", "salary", "profit", "sales", "charges", "mpg",
    "preço", "preco", "precio", "prix", "preis", "alvo", "salário", "lucro",
}  # fmt: skip
_IDENTIFIER = {"id", "tid", "rid", "uid", "uuid", "idx", "rowid"}
_WHOLE_IDENTIFIER = {
    "index", "no", "nr", "nº", "row", "row name", "row names", "rownames", "row number", "name", "nome", "unnamed 0",
    "serial no", "s no", "sl no", "case", "subject", "",
}  # fmt: skip
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments", "description", "obs", "observações"}
_UNIT = re.compile(
    r"[(\[].*[)\]]|[mckµ]?[mgl][²³23]?(/\w+)?|m?s|h|min|years?|days?|units?|count|[-%$€£]|°[CF]?|EUR|USD|GBP",
    re.IGNORECASE,
)


def is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None


def is_remarks_name(name: str) -> bool:
    return " ".join(_words(name)) in _REMARKS


def may_be_missing(text: str) -> bool:
    return not text or text in ALWAYS_MISSING or text.lower() in PERHAPS_MISSING


def is_class_name(name: str) -> bool:
    return " ".join(_words(name)) in _CLASS


def hints_at_class(name: str) -> bool:
    words = _words(name)
    return " ".join(words) in _PERHAPS_CLASS or bool(_CLASS.intersection(words))


def is_quantity_name(name: str) -> bool:
    """Whether a column of numbers with this name is likely to be the one to predict. A unit may follow in brackets."""
    return " ".join(_words(re.split(r"[(\[]", name)[0])) in _QUANTITY


def is_identifier_name(name: str) -> bool:
    words = _words(name)
    return " ".join(words) in _WHOLE_IDENTIFIER or bool(_IDENTIFIER.intersection(words[:1] + words[-1:]))


def _words(name: str) -> list[str]:
    """The words of "PassengerId" or "class_label", in lower case."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())

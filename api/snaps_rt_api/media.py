"""The media types of request bodies."""

from typing import Final

JSON: Final = "application/json"
JSON_LINES: Final = "application/x-ndjson"
SHEETS: Final = (
    "text/csv",
    "text/tab-separated-values",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.ms-excel",
    "application/vnd.oasis.opendocument.spreadsheet",
)

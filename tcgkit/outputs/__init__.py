"""The one way to write files: whole or not at all, one writer at a time, and never over someone's work."""

from tcgkit.outputs.extras import missing_extra
from tcgkit.outputs.folders import check_folder, create_files, replace_files, settle, unused_path, user_path
from tcgkit.outputs.pages import INDEX, SUMMARY, is_own_page, page_path, write_page
from tcgkit.outputs.pdfs import pdf_path, write_pdf
from tcgkit.outputs.shell import command_line

__all__ = [
    "INDEX",
    "SUMMARY",
    "check_folder",
    "command_line",
    "create_files",
    "is_own_page",
    "missing_extra",
    "page_path",
    "pdf_path",
    "replace_files",
    "settle",
    "unused_path",
    "user_path",
    "write_page",
    "write_pdf",
]

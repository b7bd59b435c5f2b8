"""Runs Chromium, which prints the web pages that the PDF benchmarks read back."""

import os
import subprocess


def print_to_pdf(page, target, *, tagged=True):
    """Print the HTML file `page` as the PDF `target`, with or without a structure tree."""
    options = ["--headless", "--no-pdf-header-footer", f"--print-to-pdf={target}"]
    if not tagged:
        options.append("--disable-pdf-tagging")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--no-sandbox")
    subprocess.run(["chromium", *options, page], check=True, capture_output=True)

# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: pseudo-language.py TEMPLATE CATALOGUE. Translates every string to itself in brackets."""
import re
import subprocess
import sys

english = subprocess.check_output(["msgen", "--no-wrap", sys.argv[1]], text=True, encoding="utf-8")
header, _, messages = english.partition("\n\n")
header = header.replace("#, fuzzy\n", "").replace("Language: ", "Language: xx")
header = header.replace("nplurals=INTEGER; plural=EXPRESSION", "nplurals=2; plural=n != 1")


def bracket(match):
    text = "".join(re.findall(r'"(.*)"', match[2]))
    body, end = (text[:-2], "\\n") if text.endswith("\\n") else (text, "")
    return f'{match[1]} "⟦{body}⟧{end}"\n'


with open(sys.argv[2], "w", encoding="utf-8") as catalogue:
    print(header + "\n", file=catalogue)
    print(re.sub(r'^(msgstr(?:\[\d\])?) ((?:".*"\n)+)', bracket, messages, flags=re.M),
          file=catalogue)

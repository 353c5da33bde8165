"""Cuts the three fonts of this folder out of STIX Two Math. See README.md."""

import sys
from pathlib import Path
from string import ascii_letters, digits, punctuation

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


def italic(letters: str) -> str:
    """The characters that a browser draws for these letters, each alone in an <mi>."""
    plain = span(0x41, 0x5A) + span(0x61, 0x7A) + span(0x391, 0x3A9) + "∇" + span(0x3B1, 0x3C9) + "∂ϵϑϰϕϱϖ"
    slanted = span(0x1D434, 0x1D467) + span(0x1D6E2, 0x1D71B)
    return letters.translate({**str.maketrans(plain, slanted), ord("h"): "ℎ"})


GREEK = span(0x3B1, 0x3C9) + "ϵϑϕ"

ELEMENT = italic("BDLNijknpqxyγημπσ∂") + digits + " \u00a0KLTlnΣ∑∏∂()|‖=+−×÷←≥,.…⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

LESSON = (
    ELEMENT
    + italic(ascii_letters + "αβγδεηθλμνπρστφχψωϵ")
    + ascii_letters
    + "ΔΘΛΠ𝒩𝔼[]{}/<>:;!′√∝≈≤≠∇→⇒∈∞∣⋅⋯∼⊤ˆ"
)

LECTURE = (
    LESSON
    + punctuation
    + italic(GREEK)
    + GREEK
    + span(0x391, 0x3A9)
    + span(0x1D400, 0x1D433)  # bold
    + span(0x1D468, 0x1D49B)  # bold italic
    + span(0x1D736, 0x1D74E)  # bold italic Greek
    + "𝚫𝚯𝚲𝚷𝚺𝚽𝚿𝛀𝟎𝟏"
    + span(0x1D49C, 0x1D4B5) + "ℬℰℱℋℐℒℳℛℓ"  # calligraphic
    + span(0x1D538, 0x1D550) + "ℂℍℕℙℚℝℤ𝟙"  # blackboard bold
    + "𝖳±∓∗∘∙·⊕⊗⊙∧∨¬∩∪∖⊂⊃⊆⊇∉∅∀∃≡≅≃≪≫≺≻⪯⪰≜≔⊥⟂∥↑↓↔↦⇐⇔⟵⟶⟸⟹⟺∫∬∮⋃⋂⟨⟩⌊⌋⌈⌉⋮⋱″†°⋆"
    + "˜¯‾˙¨ˇ\u0302\u0303\u0304\u0305\u20d7⏞⏟–—‘’“”"
)


def cut(source: str, name: str, characters: str, stretches: bool, grid: int) -> None:
    """`grid` is in units to the em. The original has 1000, and a coarser one makes a smaller file."""
    font = TTFont(source, recalcTimestamp=False)
    if not stretches:
        variants = font["MATH"].table.MathVariants
        for direction in ("Vert", "Horiz"):
            getattr(variants, f"{direction}GlyphCoverage").glyphs = []
            setattr(variants, f"{direction}GlyphConstruction", [])
    # Chromium measures this from the foot of any base, so a subscript would sink after a γ or a p.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    # The usual primes are raised already, and MathML would raise them again.
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update({ord("′"): "minute.var", ord("″"): "second.var"})
    # No browser reads these.
    font["MATH"].table.MathGlyphInfo.MathKernInfo = None
    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True, name_IDs=[0, 1, 2, 6, 14])
    options.drop_tables += ["GDEF", "GPOS", "GSUB"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters)
    cutter.subset(font)
    scale_upem(font, grid)

    # The original's name is a trademark, which a changed font may not bear.
    family = f"mixscope-{name}"
    for record in font["name"].names:
        if record.nameID in (1, 6):
            record.string = family
    outlines = font["CFF "].cff
    outlines.fontNames = [family]
    for key in ("FullName", "FamilyName", "Notice", "Copyright"):
        outlines[0].rawDict.pop(key, None)
        vars(outlines[0]).pop(key, None)
    # The original leaves room for its tallest bracket, which would push lines apart on Windows.
    font["OS/2"].usWinAscent, font["OS/2"].usWinDescent = font["hhea"].ascent, -font["hhea"].descent

    font.flavor = "woff2"
    font.save(Path(__file__).with_name(f"{name}.woff2"))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python www/fonts/subset.py STIXTwoMath-Regular.otf")
    cut(sys.argv[1], "element", ELEMENT, stretches=False, grid=250)
    cut(sys.argv[1], "lesson", LESSON, stretches=True, grid=500)
    cut(sys.argv[1], "lecture", LECTURE, stretches=True, grid=1000)

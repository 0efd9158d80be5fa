"""PowerPoint's "Appear" effect, which shows a slide's steps one click at a time."""

from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Target:
    """A shape, or one paragraph of it."""

    shape: int
    paragraph: int | None = None
    has_text: bool = False


def timing(clicks: list[list[Target]]) -> str:
    """The `p:timing` element of a slide. Each click shows its targets together."""
    ids = count(3)

    def group(delay: str, inside: str, attributes: str = "") -> str:
        return (
            f'<p:par><p:cTn id="{next(ids)}" fill="hold" {attributes}>'
            f'<p:stCondLst><p:cond delay="{delay}"/></p:stCondLst><p:childTnLst>{inside}</p:childTnLst></p:cTn></p:par>'
        )

    def appear(target: Target, is_first: bool) -> str:
        paragraph = target.paragraph
        part = "" if paragraph is None else f'<p:txEl><p:pRg st="{paragraph}" end="{paragraph}"/></p:txEl>'
        change = (
            f'<p:set><p:cBhvr><p:cTn id="{next(ids)}" dur="1" fill="hold">'
            '<p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn>'
            f'<p:tgtEl><p:spTgt spid="{target.shape}">{part}</p:spTgt></p:tgtEl>'
            "<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>"
            '<p:to><p:strVal val="visible"/></p:to></p:set>'
        )
        build = 'grpId="0"' if target in built else ""
        start = "clickEffect" if is_first else "withEffect"
        return group("0", change, f'presetID="1" presetClass="entr" presetSubtype="0" {build} nodeType="{start}"')

    built = [target for click in clicks for target in click if target.has_text and target.paragraph is None]
    builds = "".join(f'<p:bldP spid="{target.shape}" grpId="0" animBg="1"/>' for target in built)
    effects = ("".join(appear(target, target is click[0]) for target in click) for click in clicks)
    sequence = "".join(group("indefinite", group("0", each)) for each in effects)
    on_slide = 'delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>'
    return (
        '<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>'
        '<p:seq concurrent="1" nextAc="seek"><p:cTn id="2" dur="indefinite" nodeType="mainSeq">'
        f"<p:childTnLst>{sequence}</p:childTnLst></p:cTn>"
        f'<p:prevCondLst><p:cond evt="onPrev" {on_slide}</p:prevCondLst>'
        f'<p:nextCondLst><p:cond evt="onNext" {on_slide}</p:nextCondLst>'
        "</p:seq></p:childTnLst></p:cTn></p:par></p:tnLst>"
        f"{builds and f'<p:bldLst>{builds}</p:bldLst>'}</p:timing>"
    )

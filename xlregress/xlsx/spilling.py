"""The part that marks an array formula as one that spills, which openpyxl does not write."""

PART = "xl/metadata.xml"

_FLAGS = (
    *("copy", "pasteAll", "pasteValues", "merge", "splitFirst", "rowColShift"),
    *("clearFormats", "clearComments", "assign", "coerce", "cellMeta"),
)
METADATA = (
    '<metadata xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" '
    'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" '
    + " ".join(f'{flag}="1"' for flag in _FLAGS)
    + '/></metadataTypes><futureMetadata name="XLDAPR" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">'
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>'
)
ADDITIONS = {
    "[Content_Types].xml": f'<Override PartName="/{PART}" ContentType="application/'
    'vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"/>',
    "xl/_rels/workbook.xml.rels": '<Relationship Id="metadata" Target="metadata.xml" Type="http://'
    'schemas.openxmlformats.org/officeDocument/2006/relationships/sheetMetadata"/>',
}

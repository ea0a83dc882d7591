"""A key explains its value in each language's and library's own way of giving it one."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

IDIOMS = r"""
cfg$KEY <- "VALUE"
Dim KEY As String = "VALUE"
DECLARE @KEY NVARCHAR(50) = N'VALUE';
KEY = L"VALUE";
KEY = QStringLiteral("VALUE");
KEYController = TextEditingController(text: "VALUE");
strncpy(cfg.KEY, "VALUE", 32);
KEYField.setText("VALUE");
"KEY" to "VALUE",
{ "KEY", "VALUE" },
->where('KEY', '=', 'VALUE')
[d setObject:@"VALUE" forKey:@"KEY"];
<add value="VALUE" key="KEY"/>
<meta name="KEY" content="VALUE">
<td data-label="KEY">VALUE</td>
<ns:KEY xsi:type="xsd:string">VALUE</ns:KEY>
cy.get('#KEY').type('VALUE')
fill_in "KEY", with: "VALUE"
When I enter "VALUE" in the "KEY" field
assert.Equal(t, "VALUE", u.KEY)
self.assertEqual(u["KEY"], "VALUE")
SELECT 'VALUE' AS KEY
WHERE lower(KEY) = 'VALUE'
    KEY    REG_SZ    VALUE
{"field": "KEY", "old": "", "new": "VALUE"}
"""
HARMLESS = r"""
string[] needed = { "host", "port" };
lblSurname.Text = "Your details";
grid.Columns.Add("Surname", "Last name");
"password" to "token",
password = f"{prefix}{suffix}"
<td data-label="Surname">{{ row.surname }}</td>
"""


@pytest.mark.parametrize("idiom", cases(IDIOMS))
@pytest.mark.parametrize(("key", "value"), [("password", "«tulip»"), ("surname", "«Black»")])
def test_the_value_is_masked(masker, idiom, key, value):
    assert_masks_just_the_marked(masker, idiom.replace("KEY", key).replace("VALUE", value))


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_two_keys_or_a_caption_stay(masker, case):
    assert_masks_just_the_marked(masker, case)

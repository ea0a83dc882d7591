"""What web APIs, MCP servers and browsers answer: the marked values must go, and all the rest must stay."""

import pytest

from tests.support.expected import assert_masks_just_the_marked
from tests.support.marked import cases

WRAPPED = r"""
{"key":"db.password","value":{"stringValue":"«tulip»"}}
{"key":"host.name","value":{"stringValue":"«quenbyx»"}}
{"Password":{"id":"a","rich_text":[{"type":"text","plain_text":"«tulip»"}]}}
{"phone":{"$numberLong":"«912447781»"}}
{"phone_number":{"national_number":"«3471128845»"}}
{"phoneNumbers":[{"value":"«911 482 773»","type":"mobile"}]}
"""
LABELLED = r"""
{"name":"Customer phone","display_value":"«92447188»"}
{"title":"Username:","value":"«brondal»"}
{"field":"assignee","to":"«brondal»"}
<saml:Attribute Name="surname"><saml:AttributeValue>«Frost»</saml:AttributeValue></saml:Attribute>
- textbox "Password" [active] [ref=e8]: «tulip»
- textbox "Phone" [ref=e7]: "«612448790»"
- row:⏎  - columnheader "Login" [ref=e2]⏎  - columnheader "State"⏎- row:⏎  - cell "«brondal»" [ref=e5]⏎  - cell "open"
### Password⏎⏎«baozi4471x»
{"text":"*Password:*\n«banitsa771»"}
$filter=surname eq '«Wood»' and state eq 'open'
{"rowType":[{"name":"LAST_NAME"},{"name":"STATE"}],"data":[["«Price»","open"]]}
{"text/plain": [⏎ "     login  state\n",⏎ "0  «brondal»   open\n",⏎ "1  «fennaro»   open"⏎]}
{"Mobile__c":"«5417729930»"}
{"id":1,"full_name":"«brelquo»/«tessarine»"}
<saml:NameID>«brondal»</saml:NameID>
{"url":"http://«quenbyx»","mail":"info@example.com"}
"""
HARMLESS = r"""
{"errors":{"first_name":["can't be blank"],"last_name":["Too short"],"city":"is required"}}
{"kernelspec":{"display_name":"Python 3 (ipykernel)","name":"python3"}}
{"@context":"https://schema.org","@type":"Thing"}
{"progressToken":"abc123"}
<Get xmlns="http://tempuri.org/"/>
{"title":"Password:","value":"Password"}
- textbox "Last name" [ref=e7]⏎- button "Save"
### Password⏎⏎TODO
## Change password⏎⏎![form](a1.png)
"""


@pytest.mark.parametrize("case", cases(WRAPPED))
def test_a_value_is_found_inside_what_gives_its_type_or_form(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(LABELLED))
def test_a_value_is_found_by_its_label(masker, case):
    assert_masks_just_the_marked(masker, case)


@pytest.mark.parametrize("case", cases(HARMLESS))
def test_messages_and_protocol_stay(masker, case):
    assert masker.mask(case) == case

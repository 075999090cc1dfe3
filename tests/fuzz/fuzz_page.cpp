#include "Fuzz.h"
#include "explore/TargetHints.h"
#include "http/Charset.h"
#include "http/PlainPage.h"
#include "import/PageControls.h"

// A body from the target, through all that reads one.
void basquin::test::fuzz(std::string_view input)
{
    const Response response{.status = 200, .headers = {{"Content-Type", "text/html"}}, .body = std::string(input)};
    const Charset charset(response);
    const std::string text = charset.decoded(response.body);
    charset.encoded(text);

    const Html page(text, Html::Labels::Read);
    for (size_t i = 0; i < page.elements().size(); ++i) {
        const Html::Element& element = page.elements()[i];
        importing::linkOf(element);
        importing::looksDestructive(element);
        if (element.tag == "form")
            page.fieldsOf(i);
    }
    require(!contains(lowered(plainPageOf(text)), "<script"), "a plain page has no script");

    const std::string secret = "Zk4q9Xw2Lm7Rt5Vb";
    SecretMasker secrets;
    secrets.keepForever(secret);
    require(!contains(secrets.mask(text + secret + text), secret), "a secret is masked wherever it stands");
    TargetHints(secrets).absorbResponse(response);
}

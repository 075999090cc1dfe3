#include "Fuzz.h"
#include "grammar/GrammarFile.h"
#include "grammar/Renderer.h"

void basquin::test::fuzz(std::string_view input)
{
    const ParsedGrammar parsed = parseGrammarSources({std::string(input), {{"f", "1\n2"}}});
    if (parsed.hasErrors())
        return;
    for (Sampler sampler(parsed.grammar, 1); sampler.inFirstPass();) {
        const Recipe recipe = sampler.next();
        for (const auto& step : recipe.steps) {
            const Request request = render(*step, recipe, {}).value();
            require(request.target.starts_with("${") || request.target.find_first_of(" \r\n") == std::string::npos,
                    "a target is one word");
            for (const auto& [name, value] : request.headers)
                require((name + value).find_first_of("\r\n") == std::string::npos, "a header is one line");
        }
    }
}

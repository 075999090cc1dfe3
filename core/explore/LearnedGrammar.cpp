#include "explore/LearnedGrammar.h"

#include "common/Text.h"
#include "grammar/RecipeText.h"

namespace basquin {
namespace {

constexpr size_t maxGroupsOfOneSort = 300;

} // namespace

void LearnedGrammar::addFound(const CorpusItem& item)
{
    if (++m_foundCount > maxGroupsOfOneSort)
        return;
    m_text += "\n# " + (item.newProbes > 0 ? counted(item.newProbes, "new probe") : "A new answer") + "\n"
        + grammarLinesOf(item.recipe, "_" + std::to_string(item.id));
}

void LearnedGrammar::addWithheld(const std::string& what, const Recipe& recipe)
{
    if (m_withheld.size() == maxGroupsOfOneSort || !m_withheld.insert(what).second)
        return;
    m_text += "\n## Not sent, since it may destroy data. Remove the # from these lines to send it.\n"
        + commentedOut(grammarLinesOf(recipe, "_w" + std::to_string(m_withheld.size())));
}

} // namespace basquin

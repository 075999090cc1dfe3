#include "grammar/Destructive.h"
#include "import/NameHeuristics.h"
#include "import/PostmanRequest.h"
#include "import/Readers.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxPostmanRequests = 20'000;

// Postman exports an empty script for each tab that was ever opened.
bool hasScript(const Json& item)
{
    return std::ranges::any_of(enabledEntries(member(item, "event")), [](const Json* event) {
        const Json& lines = member(member(*event, "script"), "exec");
        return std::any_of(lines.begin(), lines.end(), [](const Json& line) {
            return line.is_string() && !trimmed(line.get_ref<const std::string&>()).empty();
        });
    });
}

class CollectionReader {
public:
    Recording read(const Json& collection)
    {
        addItem(collection, {});
        m_variables.noteUnknown();
        m_notes.appendTo(m_recording.notes);
        return std::move(m_recording);
    }

private:
    // The collection, a folder or a request.
    void addItem(const Json& item, PostmanSettings settings)
    {
        const Json& request = member(item, "request");
        const auto own = textOf(item.contains("info") ? member(item, "info") : item, "name");
        const std::string name(own.empty() ? "an item with no name" : own);
        for (const Json* holder : {&item, &request}) {
            if (const auto type = textOf(member(*holder, "auth"), "type"); !type.empty() && type != "inherit")
                settings.auth = &member(*holder, "auth");
        }
        if (const Json& keeps = member(member(item, "protocolProfileBehavior"), "disableBodyPruning");
            keeps.is_boolean())
            settings.getHasBody = keeps == true;
        if (hasScript(item))
            m_notes.add("Scripts are not run, so add captures for the values that they set, in", name);
        auto outer = m_variables.enter(item);
        if (member(item, "item").is_array()) {
            for (const Json& inner : member(item, "item"))
                addItem(inner, settings);
        } else if (m_recording.calls.size() == maxPostmanRequests) {
            ++m_recording.leftOut[reason::overLimit];
        } else if (auto call = postmanCall(request, settings, m_variables, m_notes)) {
            // "List deleted pets" only reads, so of a GET only the verb counts.
            call->withheld = readsAsDestructive(call->isWrite() ? name : firstWordOf(name));
            m_recording.calls.push_back(std::move(*call));
        } else {
            ++m_recording.leftOut["with no URL"];
        }
        m_variables.leave(std::move(outer));
    }

    NoteList m_notes;
    PostmanVariables m_variables{m_notes};
    // A collection lists what an API offers, whether or not anyone has sent it.
    Recording m_recording{"a Postman collection", Recording::Kind::Description};
};

} // namespace

Result<Recording> readPostman(std::string text)
{
    const auto document = parseDocument(std::move(text));
    if (!document)
        return document.problem();
    // Postman's API wraps it.
    const Json& collection = document->contains("collection") ? member(*document, "collection") : *document;
    if (member(collection, "item").is_array())
        return CollectionReader().read(collection);
    if (collection.contains("values"))
        return Problem{ExitCode::BadInput,
                       "this is a Postman environment, which holds no requests; export the collection"};
    if (collection.contains("requests"))
        return Problem{ExitCode::BadInput, "this is a Postman collection of version 1; export it as version 2.1"};
    return Problem{ExitCode::BadInput,
                   "the top level has no list named item, as a Postman collection of version 2 does"};
}

} // namespace basquin::importing

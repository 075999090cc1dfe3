#include "DraftOutput.h"

#include "Console.h"
#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "grammar/Merging.h"
#include "grammar/SourceText.h"

namespace basquin {

void DraftOutput::addOption(Command& command)
{
    command.text("--into", "FILE", m_path,
                 "Add the routes that this grammar lacks to it, instead of printing the draft");
}

std::optional<Problem> DraftOutput::check() const
{
    if (m_path.empty())
        return std::nullopt;
    const auto text = readTextFile(m_path, maxGrammarBytes);
    if (!text)
        return text.problem();
    if (parseTextAlone(*text).hasErrors())
        return Problem{ExitCode::BadInput, m_path + " has errors, which 'basquin check' lists; correct those first"};
    return std::nullopt;
}

std::optional<Problem> DraftOutput::merge(const std::string& draft) const
{
    const auto text = readTextFile(m_path, maxGrammarBytes);
    const auto merged = text ? mergeDraft(*text, draft) : text.problem();
    if (!merged)
        return merged.problem();
    if (!merged->lines.empty()) {
        if (auto problem = writeFile(m_path, *text + (text->ends_with('\n') ? "\n" : "\n\n") + merged->lines))
            return problem;
    }
    printNote(merged->summary);
    return std::nullopt;
}

ExitCode DraftOutput::write(const Result<Draft>& draft) const
{
    if (!draft)
        return report(draft.problem());
    printNote(draft->summary);
    for (const std::string& note : draft->notes)
        printNote(note);
    const auto problem = m_path.empty() ? std::nullopt : merge(draft->text);
    if (m_path.empty() || problem) // a recording is not to be had again
        printData(draft->text);
    return problem ? report(*problem) : ExitCode::Clean;
}

} // namespace basquin

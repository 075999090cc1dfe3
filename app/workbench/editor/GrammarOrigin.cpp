#include "editor/GrammarOrigin.h"

#include "campaign/Demo.h"
#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "widgets/PlainText.h"

#include <QDir>

namespace basquin::ui {

QString GrammarOrigin::name() const
{
    if (!path.isEmpty())
        return QFileInfo(path).fileName();
    return stored ? QObject::tr("Campaign’s grammar") : QObject::tr("Untitled");
}

QString GrammarOrigin::pathOf(std::string name) const
{
    std::ranges::replace(name, '\\', '/');
    return path.isEmpty() || name.empty() ? path : QDir::cleanPath(QFileInfo(path).dir().absoluteFilePath(qt(name)));
}

Result<std::string> GrammarOrigin::read(const std::string& valueFile) const
{
    if (!stored)
        return valueFilesBeside(path.toStdString())(valueFile);
    if (!stored->valueFiles.contains(valueFile))
        return Problem{ExitCode::BadInput, "cannot read " + valueFile};
    return stored->valueFiles.at(valueFile);
}

ParsedGrammar GrammarOrigin::parse(const GrammarSources& edited) const
{
    return parseGrammar(edited.text, [&](const std::string& name) {
        return edited.valueFiles.contains(name) ? edited.valueFiles.at(name) : read(name);
    });
}

std::optional<Problem> GrammarOrigin::save(const GrammarSources& edited, const QString& toPath) const
{
    if (isInstalledDemo(toPath))
        return Problem{ExitCode::BadInput,
                       "the demo's grammar is part of the installation; save a copy somewhere else"};
    auto valueFiles = edited.valueFiles;
    if (toPath != path)
        valueFiles.merge(parse(edited).grammar.sources.valueFiles);

    const GrammarOrigin next{toPath, {}};
    std::map<QString, std::string_view> writes;
    for (const auto& [name, values] : valueFiles) {
        const QString target = next.pathOf(name);
        const bool isEdited = edited.valueFiles.contains(name);
        // The names may come from someone else's campaign, so nothing is copied outside the folder or hidden in it.
        const bool isInside = !('/' + QFileInfo(toPath).absoluteDir().relativeFilePath(target)).contains("/.");
        if (target == pathOf(name) ? isEdited : isInside && !QFileInfo::exists(target))
            writes[target] = values;
        else if (isEdited)
            return Problem{ExitCode::BadInput,
                           "nothing was saved, since the edited " + name + " would go to " + target.toStdString()
                               + (isInside ? ", which exists" : ", which is outside the folder or hidden")
                               + "; choose another folder"};
    }
    for (const auto& [target, values] : writes) {
        QFileInfo(target).dir().mkpath(".");
        if (auto problem = writeFile(target.toStdString(), values))
            return problem;
    }
    return writeFile(toPath.toStdString(), edited.text);
}

bool isInstalledDemo(const QString& path)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    return !real.isEmpty() && real == QFileInfo(qt(demoGrammar())).canonicalFilePath();
}

} // namespace basquin::ui

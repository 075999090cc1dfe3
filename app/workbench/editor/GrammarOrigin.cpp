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

ParsedGrammar GrammarOrigin::parse(const std::string& text) const
{
    return stored ? parseGrammarSources({text, stored->valueFiles})
                  : parseGrammar(text, valueFilesBeside(path.toStdString()));
}

std::optional<Problem> GrammarOrigin::save(const std::string& text, const QString& toPath) const
{
    if (isInstalledDemo(toPath))
        return Problem{ExitCode::BadInput,
                       "the demo's grammar is part of the installation; save a copy somewhere else"};
    if (auto problem = writeFile(toPath.toStdString(), text))
        return problem;
    if (toPath == path)
        return std::nullopt;
    const QDir folder = QFileInfo(toPath).absoluteDir();
    const ParsedGrammar parsed = parse(text);
    for (const auto& [fileName, values] : parsed.grammar.sources.valueFiles) {
        const QString relative = QDir::cleanPath(qt(fileName).replace('\\', '/'));
        // The names may come from someone else's campaign, so nothing is written outside the folder or hidden in it.
        if (QDir::isAbsolutePath(relative) || ('/' + relative).contains("/.") || folder.exists(relative))
            continue;
        folder.mkpath(QFileInfo(relative).path());
        if (auto problem = writeFile(folder.filePath(relative).toStdString(), values))
            return problem;
    }
    return std::nullopt;
}

bool isInstalledDemo(const QString& path)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    return !real.isEmpty() && real == QFileInfo(qt(demoGrammar())).canonicalFilePath();
}

} // namespace basquin::ui

#ifdef BASQUIN_KSYNTAXHIGHLIGHTING

#include "common/Files.h"
#include "editor/GrammarHighlighter.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QGuiApplication>
#include <QPalette>

namespace basquin::ui {
namespace {

KSyntaxHighlighting::Repository& repository()
{
    static auto* const loaded = [] {
        auto* made = new KSyntaxHighlighting::Repository;
        made->setParent(qApp);
        made->addCustomSearchPath(QString::fromStdString(installedFile("share/org.kde.syntax-highlighting")));
        return made;
    }();
    return *loaded;
}

class DefinitionHighlighter : public KSyntaxHighlighting::SyntaxHighlighter, public GrammarHighlighter {
public:
    explicit DefinitionHighlighter(QTextDocument* document)
        : SyntaxHighlighter(document)
    {
        setTheme(repository().themeForPalette(QGuiApplication::palette()));
        setDefinition(repository().definitionForName("Basquin Grammar"));
    }

    void setTokens(const std::vector<Token>&) override { }

    void refreshColours() override
    {
        setTheme(repository().themeForPalette(QGuiApplication::palette()));
        rehighlight();
    }
};

} // namespace

GrammarHighlighter* makeHighlighter(QTextDocument* document)
{
    return new DefinitionHighlighter(document);
}

} // namespace basquin::ui

#endif

#include "shell/GrammarReference.h"

#include "widgets/Theme.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextBrowser>

namespace basquin::ui {

void showGrammarReference(QWidget* parent)
{
    constexpr auto name = "Grammar reference";
    auto* page = parent->findChild<QTextBrowser*>(name);
    if (!page) {
        page = new QTextBrowser(parent);
        page->setObjectName(name);
        page->setAccessibleName(name);
        page->setWindowFlag(Qt::Window);
        page->setWindowTitle(QObject::tr("Grammar Reference"));
        page->resize(900, 680);
        page->document()->setDocumentMargin(20);
        // Its links lead to pages that are not here.
        static const QRegularExpression link(R"(\[([^\]\n]+)\]\([\w./-]*(?:\.md)?(?:#[\w-]+)?\))");
        if (QFile file(":/manual/grammar.md"); file.open(QIODevice::ReadOnly))
            page->setMarkdown(QString::fromUtf8(file.readAll()).replace(link, "\\1"));
    }
    page->show();
    page->raise();
}

} // namespace basquin::ui

#include "widgets/PageView.h"

#include "http/PlainPage.h"

namespace basquin::ui {

PageView::PageView(const QString& name)
{
    setAccessibleName(name);
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(14);
    document()->setDefaultStyleSheet(
        "div { margin: 4px 0; } td, th { padding: 6px 18px 6px 0; } small { color: #555b66; }"
        ".link { color: #1a5fb4; text-decoration: underline; } .field { background-color: #e8eaee; }"
        ".button { background-color: #1a5fb4; color: white; }");
    QPalette paper; // it looks like a page in the dark too
    paper.setColor(QPalette::Base, Qt::white);
    paper.setColor(QPalette::Text, Qt::black);
    setPalette(paper);
}

void PageView::setPage(std::string html)
{
    clear();
    m_waiting = std::move(html);
    if (isVisible())
        layOutPage();
}

void PageView::showEvent(QShowEvent* event)
{
    layOutPage();
    QTextEdit::showEvent(event);
}

void PageView::layOutPage()
{
    if (!m_waiting.empty())
        setHtml(QString::fromStdString(plainPageOf(std::exchange(m_waiting, {}))));
}

} // namespace basquin::ui

#include "importdialog/DraftPreview.h"

#include "common/Text.h"
#include "editor/GrammarEdit.h"
#include "grammar/GrammarFile.h"
#include "widgets/Banner.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QStackedWidget>

namespace basquin::ui {

DraftPreview::DraftPreview(QDialogButtonBox& buttons, bool canMerge)
    : m_merges(canMerge)
    , m_notes(new Banner)
    , m_views(new QStackedWidget)
    , m_message(new EmptyState)
    , m_text(new GrammarEdit)
{
    m_text->setReadOnly(true);
    m_text->setAccessibleName(tr("Draft"));
    m_views->addWidget(m_message);
    m_views->addWidget(makeCard(m_text));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_notes);
    column->addWidget(m_views, 1);

    if (canMerge)
        m_takers << buttons.addButton(tr("&Add to the Open Grammar"), QDialogButtonBox::AcceptRole);
    m_takers << buttons.addButton(canMerge ? tr("&Use This Grammar Instead") : tr("&Use This Grammar"),
                                  QDialogButtonBox::AcceptRole);

    connect(m_takers.last(), &QPushButton::clicked, this, [this] { m_merges = false; });
}

void DraftPreview::setStale(bool stale)
{
    for (QPushButton* button : std::as_const(m_takers))
        button->setEnabled(!stale);
}

void DraftPreview::showMessage(const QString& title, const QString& text)
{
    m_draft = {};
    setStale(true);
    m_notes->setNotices({});
    m_message->setMessage(title, text);
    m_views->setCurrentIndex(0);
}

void DraftPreview::showDraft(const Draft& draft)
{
    constexpr size_t maxPreviewBytes = 256 << 10;
    m_draft = draft;
    setStale(false);
    m_takers.first()->setDefault(true);
    QList<Paragraph> notes{{qt(draft.summary), Paragraph::Style::Prose, Tone::Good, tr("Ready. ")}};
    for (const std::string& note : draft.notes)
        notes.append({qt(printable(note))});
    // The comments at its head say what the notes say.
    std::string_view shown = std::string_view(draft.text).substr(draft.text.find("\n\n") + 2);
    if (shown.size() > maxPreviewBytes) {
        shown = leading(shown, maxPreviewBytes);
        notes.append({tr("Only the start of the draft is shown here.")});
    }
    m_notes->setNotices(notes);
    m_text->setPlainText(qt(shown));
    m_text->annotate(parseGrammarSources({std::string(shown), {}}).tokens, {});
    m_views->setCurrentIndex(1);
}

} // namespace basquin::ui

#include "findings/ExplainDialog.h"

#include "widgets/Panel.h"
#include "widgets/PlainText.h"
#include "widgets/StyledText.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

// What was typed is kept only while it differs from the default, so that the environment still counts.
void keep(const char* key, const QString& typed, const std::string& usual)
{
    if (typed.isEmpty() || typed == qt(usual))
        QSettings().remove(key);
    else
        QSettings().setValue(key, typed);
}

Explainer storedExplainer()
{
    Explainer explainer = Explainer::fromEnvironment();
    explainer.model = QSettings().value("explain/model", qt(explainer.model)).toString().toStdString();
    explainer.baseUrl = QSettings().value("explain/url", qt(explainer.baseUrl)).toString().toStdString();
    return explainer;
}

} // namespace

ExplainDialog::ExplainDialog(QWidget* parent, const Finding& finding)
    : ExplainDialog(parent, explanationPrompt(finding),
                    storedExplainer().key.empty() ? tr("This is off, since ANTHROPIC_API_KEY is not set.") : QString())
{
    m_model->setText(qt(storedExplainer().model));
    m_url->setText(qt(storedExplainer().baseUrl));
}

ExplainDialog::ExplainDialog(QWidget* parent, Relay relay)
    : ExplainDialog(parent, relay.prompt,
                    relay.available ? QString()
                                    : tr("This is off, since the dashboard was started without ANTHROPIC_API_KEY."))
{
    m_relay = std::move(relay.ask);
    m_model->setText(qt(relay.model));
    m_url->setText(qt(relay.url));
    for (QLineEdit* field : {m_model, m_url})
        field->setReadOnly(true);
}

ExplainDialog::ExplainDialog(QWidget* parent, std::string prompt, const QString& whyOff)
    : QDialog(parent)
    , m_prompt(std::move(prompt))
    , m_model(new QLineEdit)
    , m_url(new QLineEdit)
    , m_answer(new StyledText(tr("Explanation")))
{
    setWindowTitle(tr("Explain This Finding"));
    resize(760, 680);
    m_model->setAccessibleName(tr("Model"));
    m_url->setAccessibleName(tr("Base URL"));
    auto* sent = new StyledText(tr("What will be sent"));
    sent->setParagraphs({{qt(m_prompt), Style::Code}});
    m_answer->setParagraphs(
        {{whyOff.isEmpty() ? tr("Send gives the text above, and nothing else, to that model. It spends your credit.")
                           : whyOff,
          Style::Prose, whyOff.isEmpty() ? Tone::Muted : Tone::Warning}});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_send = buttons->addButton(tr("&Send"), QDialogButtonBox::ActionRole);
    m_send->setAutoDefault(false); // Enter must not spend anything
    m_send->setEnabled(whyOff.isEmpty());
    auto* form = new QFormLayout;
    form->addRow(tr("&Model"), m_model);
    form->addRow(tr("Base &URL"), m_url);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form);
    for (StyledText* text : {sent, m_answer}) {
        text->document()->setDocumentMargin(9);
        column->addWidget(new Panel(text->accessibleName(), text), 1);
    }
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_send, &QPushButton::clicked, this, &ExplainDialog::send);
}

ExplainDialog::~ExplainDialog()
{
    m_closed = true;
}

void ExplainDialog::send()
{
    if (!m_relay) {
        keep("explain/model", m_model->text().trimmed(), Explainer::fromEnvironment().model);
        keep("explain/url", m_url->text().trimmed(), Explainer::fromEnvironment().baseUrl);
    }
    m_send->setEnabled(false);
    m_answer->setParagraphs({{tr("Waiting for the answer…"), Style::Prose, Tone::Muted}});
    m_background.run([this, explainer = storedExplainer()] {
        const auto closed = [this] { return m_closed.load(); };
        return [this, answer = m_relay ? m_relay(closed) : explainer.ask(m_prompt, closed)] {
            m_send->setEnabled(!answer);
            if (answer)
                m_answer->setParagraphs(
                    {{tr("A model wrote this, and may be wrong."), Style::Prose, Tone::Muted}, {qt(*answer)}});
            else
                m_answer->setParagraphs({{asSentence(answer.problem().message), Style::Prose, Tone::Error}});
        };
    });
}

} // namespace basquin::ui

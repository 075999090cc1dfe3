#include "fleetpage/FleetPage.h"

#include "findings/ExplainDialog.h"
#include "fleet/DashboardClient.h"
#include "fleetpage/FleetViews.h"
#include "grammar/Encoding.h"
#include "widgets/EmptyState.h"
#include "widgets/Panel.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace basquin::ui {
namespace {

constexpr int fleetRestMs = 2000;
constexpr const char* addressKey = "fleet/address";

std::string textIn(const Json& reply, const char* key)
{
    return reply.contains(key) && reply.at(key).is_string() ? reply.at(key).get<std::string>() : "";
}

} // namespace

FleetPage::FleetPage()
    : m_address(new QLineEdit(QSettings().value(addressKey, "http://127.0.0.1:7070").toString()))
    , m_token(new QLineEdit)
    , m_trouble(makeHint())
    , m_empty(new EmptyState)
    , m_campaignRows(new RowsModel(fleetColumns()))
    , m_campaigns(new Table(tr("Fleet"), m_campaignRows, 0, Qt::DescendingOrder))
    , m_figures(new StyledText(tr("Merged figures")))
    , m_findingRows(new RowsModel(fleetFindingColumns()))
    , m_findings(new Table(tr("Fleet findings"), m_findingRows, 0, Qt::AscendingOrder))
    , m_account(new StyledText(tr("Fleet finding")))
    , m_accountPanel(new Panel(tr("Finding"), m_account))
    , m_explain(new QPushButton(tr("E&xplain…")))
    , m_campaign(std::make_unique<Json>())
{
    m_address->setAccessibleName(tr("Dashboard"));
    m_token->setAccessibleName(tr("Dashboard token"));
    m_token->setEchoMode(QLineEdit::Password);
    m_token->setPlaceholderText(dashboardToken().empty() ? tr("Token, if it has one")
                                                         : tr("Token from the environment"));
    m_trouble->setTone(Tone::Error);
    m_trouble->hide();
    m_empty->setMessage(
        tr("Watch many drivers at once"),
        tr("Start “basquin dashboard”, give each driver --dashboard with its address, and connect here."));
    layOut();
    m_content->hide();
    m_rest.setSingleShot(true);
    m_rest.callOnTimeout(this, &FleetPage::poll);
    connect(m_campaigns, &Table::selectedChanged, &m_rest, [this] { m_rest.start(0); });
    connect(m_findings, &Table::selectedChanged, this, &FleetPage::showFinding);
    connect(m_explain, &QPushButton::clicked, this, &FleetPage::explain);
}

FleetPage::~FleetPage()
{
    ++m_connection;
    m_findings->disconnect(this);
}

void FleetPage::layOut()
{
    auto* go = new QPushButton(tr("&Connect"));
    connect(go, &QPushButton::clicked, this, &FleetPage::connectAsTyped);
    auto* bar = new QHBoxLayout;
    bar->addWidget(new Label(tr("Dashboard")));
    for (QLineEdit* field : {m_address, m_token}) {
        bar->addWidget(field, field == m_address ? 2 : 1);
        connect(field, &QLineEdit::returnPressed, go, &QPushButton::click);
    }
    bar->addWidget(go);
    for (StyledText* text : {m_figures, m_account})
        text->document()->setDocumentMargin(9);
    m_accountPanel->addBesideTitle(new QWidget); // takes the room between
    m_explain->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_accountPanel->addBesideTitle(m_explain);
    auto* left = new Splitter("fleet-figures", Qt::Vertical, new Panel(tr("All its drivers together"), m_figures),
                              makeCard(m_findings), 50);
    m_content = new Splitter("fleet", Qt::Vertical, makeCard(m_campaigns),
                             new Splitter("fleet-finding", Qt::Horizontal, left, m_accountPanel, 50), 28);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(bar);
    column->addWidget(m_trouble);
    column->addWidget(m_empty, 1);
    column->addWidget(m_content, 1);
}

void FleetPage::showEvent(QShowEvent*)
{
    m_rest.start(0);
}

void FleetPage::connectAsTyped()
{
    const std::string url = m_address->text().trimmed().toStdString();
    if (const auto origin = parseOrigin(url); !origin)
        return showTrouble(asSentence(origin.problem().message));
    QSettings().setValue(addressKey, qt(url));
    m_url = url;
    m_secret = m_token->text().isEmpty() ? dashboardToken() : m_token->text().trimmed().toStdString();
    ++m_connection;
    m_campaignRows->clear();
    m_content->hide();
    m_empty->show();
    m_empty->setMessage(tr("Connecting…"), {});
    showTrouble({});
    poll();
}

void FleetPage::poll()
{
    if (m_url.empty() || !isVisible() || m_reader.isBusy())
        return;
    m_reader.run([this, url = m_url, secret = m_secret, key = selectedCampaign(), connection = m_connection.load()] {
        DashboardClient dashboard(url, secret, [&] { return m_connection != connection; });
        const auto campaigns = dashboard.call("campaigns");
        const auto campaign =
            campaigns && !key.empty() ? dashboard.call("campaigns/" + percentEncoded(key)) : Result<Json>(Json());
        return [=, this] {
            const bool superseded = connection != m_connection || key != selectedCampaign();
            m_rest.start(superseded ? 0 : fleetRestMs);
            if (superseded)
                return;
            if (campaigns)
                return display(*campaigns, campaign ? *campaign : Json());
            m_empty->setMessage(tr("Not connected"), tr("It will keep trying."));
            showTrouble(asSentence(campaigns.problem().message)
                        + (m_content->isHidden() ? QString() : tr(" These figures are old.")));
        };
    });
}

void FleetPage::display(const Json& campaigns, const Json& campaign)
try {
    showTrouble({});
    *m_campaign = campaign;
    m_campaignRows->setRows(fleetRows(campaigns));
    m_campaigns->keepOneSelected();
    m_empty->setMessage(tr("No driver has reported yet"), tr("Give each --dashboard %1.").arg(qt(m_url)));
    m_empty->setVisible(m_campaignRows->rowCount() == 0);
    m_content->setVisible(m_campaignRows->rowCount() > 0);
    m_figures->setParagraphs(campaign.is_null() ? QList<Paragraph>() : figuresOf(campaign));
    m_findingRows->setRows(campaign.is_null() ? std::vector<Row>() : fleetFindingRows(campaign));
    m_findings->keepOneSelected();
    showFinding();
} catch (const Json::exception&) {
    showTrouble(tr("The reply cannot be read. Run the same release of Basquin on both sides."));
}

void FleetPage::showFinding()
try {
    const auto account = m_campaign->is_null()
        ? QList<Paragraph>()
        : accountOf(*m_campaign, m_findingRows->keyAt(m_findings->currentIndex()));
    m_account->setParagraphs(account);
    m_accountPanel->showInstead(account.isEmpty() ? tr("None has been reported.") : QString());
    m_explain->setEnabled(!account.isEmpty());
} catch (const Json::exception&) {
    m_accountPanel->showInstead(tr("This finding cannot be read."));
}

void FleetPage::showTrouble(const QString& trouble)
{
    m_trouble->setText(trouble);
    m_trouble->setHidden(trouble.isEmpty());
}

void FleetPage::explain()
{
    if (m_previewer.isBusy())
        return;
    const std::string route = "campaigns/" + percentEncoded(textIn(*m_campaign, "key")) + "/findings/"
        + percentEncoded(m_findingRows->keyAt(m_findings->currentIndex())) + "/explanation";
    m_previewer.run([=, this, url = m_url, secret = m_secret, connection = m_connection.load()] {
        const auto offer = DashboardClient(url, secret, [&] { return m_connection != connection; }).call(route);
        return [=, this] {
            if (!offer)
                return showTrouble(asSentence(offer.problem().message));
            const std::string prompt = textIn(*offer, "prompt");
            const auto ask = [=](const Client::Interrupt& interrupt) -> Result<std::string> {
                const auto reply = DashboardClient(url, secret, interrupt)
                                       .call(route, {{"prompt", prompt}}, std::chrono::seconds(130));
                return reply ? Result<std::string>(textIn(*reply, "explanation")) : reply.problem();
            };
            auto* dialog =
                new ExplainDialog(this,
                                  ExplainDialog::Relay{offer->value("available", Json()) == true,
                                                       textIn(*offer, "model"), textIn(*offer, "url"), prompt, ask});
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
        };
    });
}

std::string FleetPage::selectedCampaign() const
{
    return m_campaignRows->keyAt(m_campaigns->currentIndex());
}

} // namespace basquin::ui

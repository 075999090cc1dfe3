#include "setup/SettingField.h"

#include "setup/FieldText.h"
#include "widgets/LinesField.h"
#include "widgets/NumberBox.h"
#include "widgets/PlainText.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace basquin::ui {
namespace {

using Form = ValueType::Form;

QString placeholderOf(const Setting& setting)
{
    return setting.details.unset.empty() ? QString() : QObject::tr("Default: %1").arg(qt(setting.details.unset));
}

// It is ticked when the flag would be given.
SettingField makeSwitch(const Setting& setting, const std::function<void()>& changed)
{
    auto* box = new QCheckBox(qt(setting.label));
    const bool usual = setting.defaultValue();
    QObject::connect(box, &QCheckBox::toggled, changed);
    return {box, [=](const Json& value) { box->setChecked(value != usual); },
            [=] { return Json(box->isChecked() != usual); }};
}

SettingField makeNumber(const Setting& setting, const std::function<void()>& changed)
{
    constexpr double mostThatIsExact = 1e15;
    const ValueType& type = setting.type;
    const bool whole = type.form == Form::Whole;
    const double scale = type.form == Form::Share ? 100 : 1;
    auto* box = new NumberBox(scale * type.least, std::min(scale * type.most, mostThatIsExact), whole ? 0 : 3,
                              type.form == Form::Share ? "%" : qt(type.unit));
    if (setting.defaultValue().is_null())
        box->allowEmpty(placeholderOf(setting));
    QObject::connect(box, &QDoubleSpinBox::valueChanged, changed);
    return {box,
            [=](const Json& value) {
                box->setNumber(value.is_null() ? std::nullopt : std::optional(scale * value.get<double>()));
            },
            [=] {
                if (!box->number())
                    return Json();
                // 0.7 % is to be 0.007, and not the nearest quotient.
                const double number = QString::number(box->value() / scale, 'g', 15).toDouble();
                return whole ? Json(static_cast<int64_t>(number)) : Json(number);
            }};
}

SettingField makeChoice(const Setting& setting, const std::function<void()>& changed)
{
    auto* box = new QComboBox;
    if (setting.defaultValue().is_null())
        box->addItem(placeholderOf(setting));
    for (const std::string& choice : setting.type.choices)
        box->addItem(qt(uppered(choice.substr(0, 1)) + choice.substr(1)), qt(choice));
    QObject::connect(box, &QComboBox::currentIndexChanged, changed);
    return {box,
            [box, &setting](const Json& value) {
                box->setCurrentIndex(value.is_null() ? 0 : box->findData(qt(setting.type.textsOf(value).front())));
            },
            [box, &setting] { return setting.parse(itemsIn(box->currentData().toString(), setting.type)); }};
}

// The items of a text field, which shows a mask for each secret while this remembers what it stands for.
class TypedItems {
public:
    TypedItems(const Setting& setting, std::function<QString()> text, std::function<void(const QString&)> setText)
        : m_setting(setting)
        , m_text(std::move(text))
        , m_setText(std::move(setText))
    {
    }

    void display(std::vector<std::string> items)
    {
        m_secrets.clear();
        for (std::string& item : items) {
            std::string shown = m_setting.details.masked ? m_setting.details.masked(item) : item;
            if (shown == item)
                continue;
            while (!m_secrets.try_emplace(shown, item).second)
                shown += "•";
            item = shown;
        }
        m_setText(fieldTextOf(items, m_setting.type));
    }

    Result<Json> read() const
    {
        const auto items = unmasked();
        return items ? m_setting.parse(*items) : items.problem();
    }

    void maskWhatWasTyped()
    {
        const auto isBare = [this](const std::string& item) {
            return !m_secrets.contains(item) && m_setting.details.masked(item) != item;
        };
        if (const auto items = unmasked(); items && std::ranges::any_of(itemsIn(m_text(), m_setting.type), isBare))
            display(*items);
    }

private:
    Result<std::vector<std::string>> unmasked() const
    {
        auto items = itemsIn(m_text(), m_setting.type);
        for (std::string& item : items) {
            if (m_secrets.contains(item))
                item = m_secrets.at(item);
            else if (m_setting.details.masked && contains(item, "•"))
                return Problem{ExitCode::BadInput,
                               "a hidden value cannot be edited; delete its dots and type it again"};
        }
        return items;
    }

    const Setting& m_setting;
    std::function<QString()> m_text;
    std::function<void(const QString&)> m_setText;
    std::map<std::string, std::string> m_secrets; // by their masks
};

SettingField makeText(const Setting& setting, const std::function<void()>& changed)
{
    QWidget* widget = nullptr;
    std::shared_ptr<TypedItems> items;
    if (setting.type.form == Form::Variable) {
        auto* lines = new LinesField;
        lines->setPlaceholderText(QObject::tr("NAME=value, or NAME alone"));
        lines->setTabChangesFocus(true);
        lines->setFixedHeight(3 * lines->fontMetrics().height() + 10);
        QObject::connect(lines, &QPlainTextEdit::textChanged, changed);
        items = std::make_shared<TypedItems>(
            setting, [lines] { return lines->toPlainText(); },
            [lines](const QString& text) { lines->setPlainText(text); });
        widget = lines;
    } else {
        auto* line = new QLineEdit;
        line->setPlaceholderText(placeholderOf(setting));
        QObject::connect(line, &QLineEdit::textChanged, changed);
        items = std::make_shared<TypedItems>(
            setting, [line] { return line->text(); }, [line](const QString& text) { line->setText(text); });
        widget = line;
    }
    if (setting.details.masked) {
        const auto maskUnlessTyping = [widget, items] {
            if (!widget->hasFocus())
                items->maskWhatWasTyped();
        };
        // Queued, since a widget also loses the focus while it is destroyed. Dropped text arrives without the focus.
        QObject::connect(qApp, &QApplication::focusChanged, widget, maskUnlessTyping, Qt::QueuedConnection);
        if (auto* line = qobject_cast<QLineEdit*>(widget))
            QObject::connect(line, &QLineEdit::textChanged, line, maskUnlessTyping, Qt::QueuedConnection);
        else if (auto* lines = qobject_cast<LinesField*>(widget))
            QObject::connect(lines, &QPlainTextEdit::textChanged, lines, maskUnlessTyping, Qt::QueuedConnection);
    }
    return {widget, [items, &setting](const Json& value) { items->display(setting.type.textsOf(value)); },
            [items] { return items->read(); }};
}

} // namespace

SettingField makeSettingField(const Setting& setting, const std::function<void()>& changed)
{
    const Form form = setting.type.form;
    const auto make = form == Form::Switch ? makeSwitch
        : form == Form::Choice             ? makeChoice
        : setting.type.isNumber()          ? makeNumber
                                           : makeText;
    SettingField field = make(setting, changed);
    field.widget->setAccessibleName(qt(setting.label));
    field.widget->setToolTip(
        plainToolTip((asSentence(setting.help) + ' ' + howToList(setting.type)).trimmed() + '\n' + qt(setting.flag)));
    return field;
}

} // namespace basquin::ui

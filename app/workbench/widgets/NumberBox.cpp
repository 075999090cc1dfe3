#include "widgets/NumberBox.h"

#include <QLineEdit>
#include <QWheelEvent>

namespace basquin::ui {
namespace {

constexpr double emptyNumber = -1;
constexpr int usualDigits = 24;

} // namespace

NumberBox::NumberBox(double least, double most, int maxDecimals, const QString& unit)
    : m_least(least)
    , m_suffix(unit.isEmpty() ? unit : ' ' + unit)
{
    setDecimals(maxDecimals);
    setRange(least, most);
    setSuffix(m_suffix);
    setAlignment(Qt::AlignRight);
    setFocusPolicy(Qt::StrongFocus);
    // Its widest number would otherwise set the width of the form.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(12 * fontMetrics().horizontalAdvance('0'));
    setMaximumWidth(usualDigits * fontMetrics().horizontalAdvance('0'));
}

void NumberBox::allowEmpty(const QString& placeholder)
{
    setMinimum(emptyNumber);
    lineEdit()->setPlaceholderText(placeholder);
    setMaximumWidth(std::max(maximumWidth(), fontMetrics().horizontalAdvance(placeholder + "00000")));
    connect(this, &QDoubleSpinBox::valueChanged, this, [this] {
        if (const QString wanted = number() ? m_suffix : QString(); wanted != suffix())
            setSuffix(wanted);
    });
    setNumber({});
}

std::optional<double> NumberBox::number() const
{
    return value() < m_least ? std::nullopt : std::optional(value());
}

void NumberBox::setNumber(std::optional<double> number)
{
    setValue(number.value_or(emptyNumber));
}

QString NumberBox::textFromValue(double number) const
{
    if (number < m_least)
        return {};
    return locale().toString(number, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
}

bool NumberBox::meansEmpty(const QString& text) const
{
    return minimum() < m_least && (text.trimmed().isEmpty() || text.trimmed() == m_suffix.trimmed());
}

double NumberBox::valueFromText(const QString& text) const
{
    return meansEmpty(text) ? emptyNumber : QDoubleSpinBox::valueFromText(text);
}

QValidator::State NumberBox::validate(QString& text, int& position) const
{
    if (meansEmpty(text))
        return QValidator::Acceptable;
    if (text.startsWith(locale().negativeSign()))
        return QValidator::Invalid;
    const QValidator::State state = QDoubleSpinBox::validate(text, position);
    // "0" may be on its way to "0.5".
    return state == QValidator::Acceptable && valueFromText(text) < m_least ? QValidator::Intermediate : state;
}

QAbstractSpinBox::StepEnabled NumberBox::stepEnabled() const
{
    return number() ? QDoubleSpinBox::stepEnabled() : StepEnabled(StepNone);
}

// Scrolling a form must not change what passes under the pointer.
void NumberBox::wheelEvent(QWheelEvent* event)
{
    hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore();
}

} // namespace basquin::ui

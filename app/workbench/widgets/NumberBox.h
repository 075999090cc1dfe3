#pragma once

#include <QDoubleSpinBox>

#include <optional>

namespace basquin::ui {

// A spin box for a number that is not negative. It shows only the decimals that the number has.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double least, double most, int maxDecimals, const QString& unit);

    // It may then be emptied, and shows the placeholder while it is.
    void allowEmpty(const QString& placeholder);
    std::optional<double> number() const;
    void setNumber(std::optional<double> number);

protected:
    QString textFromValue(double number) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    StepEnabled stepEnabled() const override;
    void wheelEvent(QWheelEvent* event) override;

private:
    bool meansEmpty(const QString& text) const;

    double m_least;
    QString m_suffix;
};

} // namespace basquin::ui

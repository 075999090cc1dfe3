#include "triage/Minimiser.h"

#include "common/Text.h"
#include "grammar/Destructive.h"

namespace basquin {
namespace {

// Bisecting further would only chase the noise around a budget.
constexpr int maxBisections = 7;

// With a smaller id, or without a field or an earlier step, it could delete or overwrite something else.
bool mayHitOtherRows(const Recipe& recipe)
{
    return readsAsDestructive(recipe)
        || std::ranges::any_of(recipe.steps, [&](const auto& step) { return overwrites(*step, recipe); });
}

class Minimiser {
public:
    Minimiser(Recipe recipe, const std::function<bool(const Recipe&)>& stillShows,
              const std::function<bool()>& mustStop)
        : m_best(std::move(recipe))
        , m_stillShows(stillShows)
        , m_mustStop(mustStop)
    {
    }

    Recipe run()
    {
        for (size_t i = m_best.steps.size(); i-- > 0 && m_best.steps.size() > 1;)
            attempt([&](Recipe& recipe) { recipe.steps.erase(recipe.steps.begin() + static_cast<ptrdiff_t>(i)); });
        if (m_best.login)
            attempt([](Recipe& recipe) { recipe.login = nullptr; });
        for (size_t i = 0; i < m_best.steps.size(); ++i) {
            dropFields(i, &Step::target);
            if (m_best.steps[i]->bodyKind == Step::Body::Form || m_best.steps[i]->bodyKind == Step::Body::Multipart)
                dropFields(i, &Step::body);
            dropHeaders(i);
        }
        const auto used = m_best.rulesUsedBy(m_best.steps);
        const auto ofLogin = m_best.login ? m_best.rulesUsedBy(m_best.login->steps) : std::set<std::string>();
        std::erase_if(m_best.bindings,
                      [&](const Binding& each) { return !used.contains(each.rule) && !ofLogin.contains(each.rule); });
        for (size_t i = 0; i < m_best.bindings.size(); ++i) {
            const Binding& binding = m_best.bindings[i];
            if (binding.value.size() == 1 && binding.value[0].kind == Part::Kind::Literal
                && !ofLogin.contains(binding.rule))
                shrink(i);
        }
        return m_best;
    }

private:
    bool attempt(const std::function<void(Recipe&)>& change)
    {
        Recipe candidate = m_best;
        change(candidate);
        if (mayHitOtherRows(candidate) || m_mustStop() || !m_stillShows(candidate))
            return false;
        m_best = std::move(candidate);
        return true;
    }

    void dropHeaders(size_t stepIndex)
    {
        for (auto i = std::ssize(m_best.steps[stepIndex]->headers); i-- > 0;) {
            attempt([&](Recipe& recipe) {
                Step step = *recipe.steps[stepIndex];
                step.headers.erase(step.headers.begin() + i);
                recipe.steps[stepIndex] = std::make_shared<const Step>(std::move(step));
            });
        }
    }

    void dropFields(size_t stepIndex, Template Step::*member)
    {
        const bool isTarget = member == &Step::target;
        for (size_t i = splitFields((*m_best.steps[stepIndex]).*member, isTarget).size(); i-- > (isTarget ? 1 : 0);) {
            attempt([&](Recipe& recipe) {
                Step step = *recipe.steps[stepIndex];
                auto fields = splitFields(step.*member, isTarget);
                fields.erase(fields.begin() + static_cast<ptrdiff_t>(i));
                step.*member = joinFields(fields, isTarget);
                recipe.steps[stepIndex] = std::make_shared<const Step>(std::move(step));
            });
        }
    }

    void shrink(size_t index)
    {
        const auto current = [&] { return m_best.bindings[index].value[0].text; };
        const auto tryValue = [&](std::string value) {
            return value != current()
                && attempt([&](Recipe& recipe) { recipe.bindings[index].value = literal(std::move(value)); });
        };
        if (const auto number = parseInteger(current())) {
            int64_t harmless = 0;
            int64_t harmful = *number;
            if (harmful == 0 || tryValue("0"))
                return;
            for (int i = 0; i < maxBisections && harmful - harmless != 1 && harmful - harmless != -1; ++i) {
                const int64_t middle = harmless + (harmful - harmless) / 2;
                (tryValue(std::to_string(middle)) ? harmful : harmless) = middle;
            }
            return;
        }
        if (tryValue(""))
            return;
        for (size_t pieces = 2; pieces <= 8; pieces *= 2) {
            for (size_t start = 0; start < current().size();) {
                const std::string text = current();
                const size_t from = leading(text, start).size();
                const size_t length = std::max<size_t>(1, text.size() / pieces);
                const size_t to = leading(text, start + length).size();
                if (!tryValue(text.substr(0, from) + text.substr(to)))
                    start += length;
            }
        }
    }

    Recipe m_best;
    const std::function<bool(const Recipe&)>& m_stillShows;
    const std::function<bool()>& m_mustStop;
};

} // namespace

Recipe minimise(Recipe recipe, const std::function<bool(const Recipe&)>& stillShows,
                const std::function<bool()>& mustStop)
{
    return Minimiser(std::move(recipe), stillShows, mustStop).run();
}

} // namespace basquin

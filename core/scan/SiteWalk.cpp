#include "scan/SiteWalk.h"

#include "grammar/Destructive.h"
#include "grammar/Encoding.h"
#include "grammar/Slots.h"
#include "import/CaptureLocator.h"
#include "import/FormFilling.h"
#include "import/NameHeuristics.h"
#include "import/PageControls.h"
#include "import/RecordedSecrets.h"
#include "import/SchemaValues.h"
#include "scan/Manners.h"

namespace basquin::scanning {
namespace {

using namespace importing;

constexpr size_t maxReads = 3000;
constexpr size_t maxChanges = 1000;
constexpr size_t maxForms = 50;
constexpr int pagesOfAShape = 12;
constexpr int deepest = 8;

bool holdsToken(const Field& field)
{
    return field.place <= Field::Place::Query
        && (isToken(field) || (namesCredential(field.name) && !field.value.empty() && field.wider.empty()));
}

void describeForm(Control& control, const Page& page, size_t form)
{
    static const Regex suggestion(R"(\s*|[01](?:\.0+)?|\d{4}-\d\d-\d\d.*)");
    control.isForm = true;
    const auto selector = page.selectorFor(form);
    control.selector = !selector ? "" : *selector == "form" ? "form" : "form:" + selector->substr(4);
    std::string buttons;
    for (const Html::Element& element : page.elements()) {
        const std::string type = element.inputType();
        const std::string* name = element.attribute("name");
        if (element.form != form)
            continue;
        if (element.tag == "button" || isAmong(type, "submit image")) {
            const bool isPressed = name && std::ranges::count(control.call.fields, *name, &Field::name) > 0;
            (isPressed ? control.label : buttons) +=
                "\n" + element.label + "\n" + element.value + "\n" + (name ? *name : "");
        } else if (name && type == "hidden") {
            control.hidden.insert(*name);
        } else if (name && element.isField()) {
            const bool isTyped =
                element.tag != "select" && !isAmong(type, "checkbox radio file button reset range color");
            control.hasInputs = true;
            control.passwords += type == "password" || (isTyped && namesPassword(*name)) ? 1 : 0;
            // A date or a quantity is often suggested.
            control.prefilled |= isTyped && !suggestion.matchesWhole(element.value);
        }
    }
    control.label = control.label.empty() ? buttons : control.label;
}

} // namespace

bool Control::isLogin() const
{
    constexpr std::ptrdiff_t mostFields = 4;
    const auto typed = std::ranges::count_if(call.fields, [](const Field& field) { return !field.wider.empty(); });
    return isForm && passwords == 1 && typed >= 2 && typed <= mostFields
        && (namesLogin(call.target + label) || (typed == 2 && !readsAsChange(call.target + label)));
}

std::vector<Control> controlsOf(const Visitor& visitor, const Call& landing)
{
    std::vector<Control> controls;
    if (!isPage(landing))
        return controls;
    const Page page(landing);
    size_t forms = 0;
    for (size_t i = 0; i < page.elements().size(); ++i) {
        const Html::Element& element = page.elements()[i];
        const auto link = linkOf(element);
        if (const auto target = link ? page.resolve(*link) : std::nullopt) {
            const std::string method = scriptedMethodOf(element);
            Control& control =
                controls.emplace_back(Control{visitor.callTo(method.empty() ? "GET" : method, *target), element.label});
            control.call.withheld = looksDestructive(element) || !method.empty();
        }
        for (Call& call :
             element.tag == "form" && ++forms <= maxForms ? fillForm(page, i, landing.origin) : std::vector<Call>())
            describeForm(controls.emplace_back(Control{std::move(call)}), page, i);
    }
    std::erase_if(controls, [&](Control& control) {
        const auto below = visitor.belowBase(control.call.target);
        control.call.withheld |= below && readsAsDestructive(*below);
        if (std::ranges::any_of(control.call.fields, holdsToken))
            control.targetCapture = locateLink(control.call.target, page).value_or(CaptureLocation()).capture;
        return !below || isManagement(*below) || isAssetPath(control.call.path()) || control.targetCapture == ""
            || soundsLikeLogout(percentDecoded(*below, true)) || soundsLikeLogout(control.label);
    });
    return controls;
}

std::string shapeOfCall(const Call& call)
{
    std::string shape = call.method;
    for (const Field& field : call.fields) {
        const bool isPartOfRoute =
            field.place == Field::Place::Segment || (field.fixed && field.place == Field::Place::Form);
        shape += " " + field.before + (isPartOfRoute && !looksRandom(field.value) ? field.written : "");
    }
    std::erase_if(shape, isDigit);
    return shape;
}

void SiteWalk::offer(const std::string& target)
{
    offer(m_visitor.callTo("GET", target), 0);
}

void SiteWalk::offer(Call call, int depth)
{
    if (m_reads.size() == maxReads || !m_seen.insert(targetOf(call)).second)
        return;
    const int rank = m_shapes[shapeOfCall(call)]++;
    if (rank == 0)
        m_firstOfShape.push_back(m_reads.size());
    if (rank < pagesOfAShape && depth <= deepest)
        m_waiting.emplace(rank, depth, m_reads.size());
    call.target = targetOf(call);
    m_reads.push_back(std::move(call));
}

void SiteWalk::note(Control control, const std::string& page, int depth)
{
    Call& call = control.call;
    const std::string below = m_visitor.belowBase(targetOf(call)).value_or("");
    // "Add owner" only leads to a form, unless its link says what to add.
    const bool isPlainLink = m_mayWrite && !contains(below, "?") && !hasDigit(below);
    const std::string words = below + "\n" + std::string(splitOnce(trimmed(control.label), ' ').first);
    const bool onlyReads = !call.isWrite() && !control.destroys() && !control.targetCapture && control.passwords == 0
        && (isPlainLink ? !readsAsChangeOfWhatExists(words) : !readsAsChange(words));
    if (!onlyReads) {
        const bool isNew = m_seen.insert(call.isWrite() ? shapeOfCall(call) + call.target : targetOf(call)).second;
        m_shapes.try_emplace(shapeOfCall(call));
        if (isNew && m_changes.size() < maxChanges)
            m_changes.push_back({std::move(control), page});
        return;
    }
    if (!control.isForm)
        return offer(std::move(call), depth);
    // A search for nothing often lists everything, and one letter finds something.
    for (const char* text : {"", "a"}) {
        Call search = call;
        for (Field& field : search.fields) {
            if (field.value == "sample" && !field.wider.empty())
                setValue(field, namesHost(field.name) ? "" : text);
            field.fixed |= namesHost(field.name);
        }
        offer(std::move(search), depth);
    }
}

void SiteWalk::visit(size_t read, int depth)
{
    Call call = m_reads[read];
    const Call landing = m_visitor.send(call);
    call.response = {.status = landing.response.status, .failure = landing.response.failure};
    m_reads[read] = call;
    m_seen.insert(landing.target);
    for (Control& control : controlsOf(m_visitor, landing))
        note(std::move(control), landing.target, depth + 1);
}

void SiteWalk::walk()
{
    while (!m_waiting.empty() && !m_visitor.isOver()) {
        const auto [rank, depth, read] = m_waiting.extract(m_waiting.begin()).value();
        visit(read, depth);
    }
}

void SiteWalk::walkAgain()
{
    for (const size_t read : m_firstOfShape) {
        if (!m_reads[read].withheld && !m_reads[read].response.failure)
            m_waiting.emplace(0, 1, read);
    }
    walk();
}

} // namespace basquin::scanning

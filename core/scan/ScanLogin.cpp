#include "scan/ScanLogin.h"

#include "grammar/Encoding.h"
#include "grammar/GrammarFile.h"
#include "grammar/SecretNames.h"
#include "import/GrammarEscaping.h"
#include "target/Prober.h"

namespace basquin::scanning {
namespace {

std::string variable(const char* name)
{
    return std::string("${env:") + name + "}";
}

std::string spelledTarget(const Visitor& visitor, const std::string& target)
{
    const std::string below = visitor.belowBase(target).value_or("");
    return importing::spellOnLine(below.starts_with('/') ? below : "/" + below, true, true).value_or("/");
}

std::string formLogin(const Visitor& visitor, const SiteWalk::Noted& noted)
{
    const Control& form = noted.control;
    const bool captures = !form.hidden.empty() && !form.selector.empty();
    std::vector<std::string> fields(captures ? 1 : 0, "${{loginFields}}");
    bool hasUser = false;
    for (const Field& field : form.call.fields) {
        if (field.place != Field::Place::Form || field.optional || (captures && form.hidden.contains(field.name)))
            continue;
        const bool isTyped = !field.wider.empty();
        fields.push_back(field.before
                         + (isTyped && (field.password || namesPassword(field.name)) ? variable(passwordVariable)
                                : isTyped && !std::exchange(hasUser, true)           ? variable(userVariable)
                                                                                     : field.written));
    }
    std::string text = "@login\n  " + spelledTarget(visitor, noted.page)
        + (captures ? " <<loginFields=" + form.selector : "")
        + (form.targetCapture ? " <<loginAction=" + *form.targetCapture : "") + "\n  POST "
        + (form.targetCapture ? "${{loginAction}}" : spelledTarget(visitor, form.call.target)) + " "
        + joined(fields, "&") + "\n";
    // The container shows its form in place of the page that was asked for.
    return text + (contains(form.call.target, "j_security_check") ? "  @logged-out text j_security_check\n" : "");
}

} // namespace

std::string loginLinesOf(const Grammar& grammar)
{
    static const Regex ruleName(R"(^\$([\w.-]+))");
    std::string lines;
    std::map<std::string, std::string> rules;
    bool inLogin = false;
    for (const auto line : split(grammar.sources.text, '\n')) {
        if (trimmed(line).empty() || trimmed(line).starts_with('#'))
            continue;
        inLogin = isBlank(line.front()) ? inLogin : lowered(line).starts_with("@login");
        if (inLogin || lowered(line).starts_with("@header"))
            lines.append(line).append("\n");
        else if (const auto name = ruleName.find(line))
            rules[*name] = std::string(line) + "\n";
    }
    const auto isUsed = [&lines](const auto& rule) {
        return contains(lines, "{" + rule.first + "}") || contains(lines, "raw:" + rule.first + "}");
    };
    for (auto used = std::ranges::find_if(rules, isUsed); used != rules.end();
         used = std::ranges::find_if(rules, isUsed))
        lines.insert(0, rules.extract(used).mapped());
    return lines;
}

std::string loginLinesFor(const Visitor& visitor, const SiteWalk& walk)
{
    const auto form = std::ranges::find_if(
        walk.changes(), [](const auto& each) { return each.control.isLogin() && each.control.call.isWrite(); });
    if (form != walk.changes().end())
        return formLogin(visitor, *form);
    return visitor.wasAskedForBasic()
        ? "@header Authorization: Basic " + variable(userVariable) + ":" + variable(passwordVariable) + "\n"
        : "";
}

std::optional<Problem> logIn(Visitor& visitor, GrammarSources login, const Environment& given)
{
    const bool isBasic = visitor.wasAskedForBasic() && !visitor.guardedPaths().empty();
    login.text +=
        "\n" + (isBasic ? spelledTarget(visitor, visitor.basePath() + *visitor.guardedPaths().begin()) : "/") + "\n";
    const ParsedGrammar parsed = parseGrammarSources(login);
    if (parsed.hasErrors())
        return Problem{ExitCode::BadInput, "the login cannot be used: " + diagnosticsText("login", parsed.diagnostics)};
    const auto environment = readEnvironment(environmentNames(parsed.grammar), given);
    if (!environment)
        return environment.problem();
    RouteTable routes;
    routes.add(parsed.grammar.allSteps());
    SecretMasker secrets;
    Random random(1);
    const Firing firing = Prober(visitor.target(), *environment, routes, secrets)
                              .fire(drawRecipe(parsed.grammar, parsed.grammar.entries.front(), random));
    const bool refused =
        !parsed.grammar.login && !firing.exchanges.empty() && firing.exchanges.back().response.status == 401;
    if (firing.loginFailure || refused)
        return Problem{ExitCode::Untrustworthy,
                       secrets.mask(firing.loginFailure.value_or("the login failed: it still answers 401"))
                           + "; check the user and the password, or give a grammar with a @login"};
    visitor.adopt(firing);
    return std::nullopt;
}

} // namespace basquin::scanning

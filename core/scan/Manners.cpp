#include "scan/Manners.h"

#include "grammar/Destructive.h"

namespace basquin::scanning {

bool isManagement(std::string_view path)
{
    static const Regex management(
        R"((?i)^/(?:manager|host-manager|manage|management|monitoring|javamelody|probe|druid|hawtio|jmx)(?:[/?;]|$))"
        R"(|/(?:actuator|jolokia|h2-console|swagger-ui[^/]*|api-docs|webjars|__basquin)(?:[/?;]|$))"
        R"(|(?:heap|thread)[-_]?dump|shut[-_]?down|/(?:system[-_]?)?(?:exit|quit|gc|restart|reboot)(?:[/?;.]|$))");
    return management.find(path).has_value();
}

bool namesLogin(std::string_view text)
{
    static const Regex login("(?i)log-?[io]n|sign-?[io]n|security_check|authenticat");
    return login.find(text).has_value();
}

bool readsAsAlteration(std::string_view text)
{
    static const Regex editing(
        "(?i)(?:^|[^a-z]|[a-z]_)(?:edit|setting|config|pref|setup|forgot|transfer|withdraw|archive|merge|refund)"
        "|(?-i:[a-z](?:Edit|Setting|Config|Pref))");
    return editing.find(text) || readsAsChangeOfWhatExists(text);
}

bool addsBesideRow(std::string_view text)
{
    static const Regex addition("(?i)cart|basket|wish-?list|comment|review|reply|feedback");
    std::string words(text);
    for (const char* submits : {"Publish", "publish", "Send", "send"}) // what such a form's button may say
        replaceAll(words, submits, "");
    return addition.find(text) && !readsAsDestructive(text) && !readsAsAlteration(words);
}

bool namesWorkInProgress(std::string_view text)
{
    static const Regex work("(?i)cart|basket|checkout|order|wizard|preview");
    return work.find(text).has_value();
}

} // namespace basquin::scanning

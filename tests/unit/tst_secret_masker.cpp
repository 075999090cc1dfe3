#include "common/Random.h"
#include "grammar/Encoding.h"
#include "http/SecretMasker.h"
#include "support/Checks.h"

#include <thread>

using namespace basquin;

namespace {

const std::string awkward = "Zebra7q/\"<&+ é?>~tail";

std::string base64Of(const std::string& text, QByteArray::Base64Options options = {})
{
    return QByteArray::fromStdString(text).toBase64(options).toStdString();
}

std::string cookieNumber(uint64_t number)
{
    Random random(number);
    return QString::asprintf("%016llx%016llx", static_cast<unsigned long long>(random.next()),
                             static_cast<unsigned long long>(random.next()))
        .toStdString();
}

} // namespace

class TestSecretMasker : public QObject {
    Q_OBJECT

private slots:
    void everySpellingIsMasked_data()
    {
        QTest::addColumn<QByteArray>("spelling");
        const auto row = [](const char* name, const std::string& text) {
            QTest::newRow(name) << QByteArray::fromStdString(text);
        };
        const auto unpadded = QByteArray::OmitTrailingEquals;
        row("plain", awkward);
        row("upper case", "ZEBRA7Q/\"<&+ É?>~TAIL");
        row("percent", percentEncoded(awkward));
        row("percent in lower case", lowered(percentEncoded(awkward)));
        row("percent twice", percentEncoded(percentEncoded(awkward)));
        row("form in Latin-1", "Zebra7q%2F%22%3C%26%2B+%E9%3F%3E%7Etail");
        row("HTML", "Zebra7q&#47;&quot;&lt;&amp;&#x2B; &eacute;&quest;&gt;~tail");
        row("JSON", R"(Zebra7q\/\"\u003c\u0026+ \u00E9?\u003e~tail)");
        row("a mix", R"(%5Aebra7q\/&amp;quot;%26lt%3B\u0026%2b %u00e9?\x3e~tail)");
        row("Base64", base64Of(awkward, unpadded));
        row("Base64 for URLs", base64Of(awkward, unpadded | QByteArray::Base64UrlEncoding));
        row("Base64 in a URL", percentEncoded(base64Of(awkward, unpadded)));
        row("Base64 of an escaped text", base64Of(percentEncoded(awkward), unpadded));
        row("hex", QByteArray::fromStdString(awkward).toHex().toStdString());
        row("a session id that is not ours", "0123456789ABCDEF0123456789ABCDEF");
    }

    void everySpellingIsMasked()
    {
        QFETCH(QByteArray, spelling);
        SecretMasker secrets;
        secrets.keepForever(awkward);
        CHECK_EQUAL(secrets.mask("bad key (" + spelling.toStdString() + ") given"), "bad key ([redacted]) given");
    }

    void base64IsMaskedAtAnyAlignment()
    {
        for (const std::string secret : {"s3cret", "correct-horse-battery"}) {
            SecretMasker secrets;
            secrets.remember(secret);
            for (const std::string user : {"a:", "al:", "ali:"}) {
                const std::string encoded = base64Of(user + secret + ";v=1");
                const std::string masked = secrets.mask("Basic " + encoded);
                const size_t kept = masked.size() - std::string_view("Basic [redacted]").size();
                QVERIFY2(kept <= encoded.size() - secret.size() * 4 / 3, masked.c_str());
            }
        }
    }

    void aSecretThatIsCutShortIsMasked()
    {
        const std::string secret = "Wordlike/and+4f9a77c0-more_of_it";
        SecretMasker secrets;
        secrets.remember(secret);
        for (size_t length = 6; length < secret.size(); ++length) {
            CHECK_EQUAL(secrets.mask("key " + secret.substr(0, length)), "key [redacted]");
            CHECK_EQUAL(secrets.mask("key " + secret.substr(0, length) + "... is bad"), "key [redacted]... is bad");
        }
        CHECK_EQUAL(secrets.mask("key " + secret.substr(0, 20) + " is bad"), "key [redacted] is bad");
        CHECK_EQUAL(secrets.mask("ends in 4f9a77c0-more_of_it!"), "ends in [redacted]!");
    }

    void aFieldOfASecretThatWasSplitIsMasked()
    {
        SecretMasker secrets;
        secrets.keepForever("x7&Lastpart");
        CHECK_EQUAL(secrets.mask("/error?e=*&Lastpart&c=*"), "/error?e=*&[redacted]&c=*");
    }

    void aLongSecretIsMaskedWhole()
    {
        std::string state;
        for (uint64_t i = 0; i < 100; ++i)
            state += cookieNumber(i) + "+/";
        SecretMasker secrets;
        secrets.remember(state);
        CHECK_EQUAL(secrets.mask("state " + state + " expired"), "state [redacted] expired");
    }

    void aSecretWithEscapesIsMaskedDecodedToo()
    {
        SecretMasker secrets;
        secrets.remember("\"a81f%2Fk2%3D\"");
        CHECK_EQUAL(secrets.mask("a81f%2Fk2%3D or a81f/k2= or a81f%252Fk2%253D"),
                    "[redacted] or [redacted] or [redacted]");
    }

    void evidenceStaysReadable()
    {
        SecretMasker secrets;
        secrets.keepForever("shop");
        secrets.keepForever("password123");
        secrets.keepForever("alice@example.com");
        for (const char* value : {"true", "Main", "2024", "/orders/12345?view=summary", "Cookie-4f9a77c0"})
            secrets.remember(value);
        for (const char* value :
             {"save", "Welcome", "editPage", "the order could not be saved", "OrderService", "2024-01-31"})
            secrets.rememberField("field", value);
        for (const char* text :
             {"the order could not be saved: true, in 2024 on Main", "Welcome to editPage, and save",
              "\tat com.shop.OrderService.save(OrderService.java:12)", "shop.SoldOutException in shop.Cart.add",
              "the password is wrong, says the workshop at example.com today", "Set-Cookie: 1", "at 2024-01-31T10:00",
              "/orders/12345?view=summary"})
            CHECK_EQUAL(secrets.mask(text), text);
        CHECK_EQUAL(secrets.mask("user shop, password123"), "user [redacted], [redacted]");
    }

    void secretsAmongOrdinaryTextAreMasked()
    {
        SecretMasker secrets;
        secrets.remember("/home?code=k29fj3Lq0&lang=en");
        secrets.rememberField("authToken", "letmein");
        secrets.rememberField("x", "qZxKwpRt");
        secrets.keepForever("my.Pass.word");
        CHECK_EQUAL(secrets.mask("/home?code=k29fj3Lq0&lang=en letmein qZxKwpRt my.Pass.word"),
                    "/home?code=[redacted]&lang=en [redacted] [redacted] [redacted]");
    }

    void itForgetsOnlyWhatIsLongOutOfUse()
    {
        SecretMasker secrets;
        secrets.keepForever("from-the-environment");
        constexpr uint64_t count = 450'000;
        std::vector<std::jthread> users;
        for (uint64_t user = 0; user < 2; ++user)
            secrets.remember(cookieNumber(count + user));
        for (uint64_t user = 0; user < 2; ++user) {
            users.emplace_back([&secrets, user] {
                for (uint64_t i = user; i < count - 200'000; i += 2)
                    secrets.remember(cookieNumber(i));
            });
        }
        users.clear();
        secrets.remember(cookieNumber(count));
        for (uint64_t i = count - 200'000; i < count; ++i)
            secrets.remember(cookieNumber(i));

        for (uint64_t i = count - 200'000; i <= count; i += 1000)
            CHECK_EQUAL(secrets.mask(cookieNumber(i) + " ended"), "[redacted] ended");
        CHECK_EQUAL(secrets.mask("from-the-environment"), "[redacted]");
        CHECK_EQUAL(secrets.mask("(" + cookieNumber(count + 1) + ")"), "(" + cookieNumber(count + 1) + ")");
    }

    void anyBytesAreSafe()
    {
        SecretMasker secrets;
        secrets.keepForever(awkward);
        Random random(1);
        const std::vector<std::string> bits{"%",  "\\", "&",    "#",    "x", "u",   ";",
                                            "d8", "00", "\xC3", "\xF7", "é", "amp", {'\0'}};
        for (int i = 0; i < 2000; ++i) {
            std::string text;
            for (size_t count = random.below(12); count > 0; --count)
                text += random.pick(bits);
            QVERIFY(secrets.mask(text) == text);
        }
    }
};

QTEST_GUILESS_MAIN(TestSecretMasker)
#include "tst_secret_masker.moc"

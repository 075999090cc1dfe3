package com.basquin.below;

import java.util.Locale;
import java.util.regex.Pattern;

/** A statement without its literals and comments, which is all that ever leaves the JVM. */
final class SqlShapes {
    private static final int MAX_CHARS = 4000;
    private static final Pattern LIST = Pattern.compile("\\( ?\\?(?: ?, ?\\?)++ ?\\)");
    private static final Pattern ROWS = Pattern.compile("(\\(\\?(?:, …)?\\))(?: ?, ?\\1)++");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_]\\w*+)?\\$");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
    private static final Pattern BEFORE_A_VALUE = Pattern.compile("(?s).*(?:[=<>]|\\b(?:like|then|else|between)) ?");
    /** By hash, without a lock: a race only costs working one out again. */
    private static final Known[] KNOWN = new Known[512];

    private record Known(String sql, String shape) { }

    private SqlShapes() { }

    static String of(String sql) {
        int place = sql.hashCode() & KNOWN.length - 1;
        Known known = KNOWN[place];
        if (known != null && known.sql().equals(sql)) {
            return known.shape();
        }
        String shape = withoutLiterals(sql);
        if (shape.contains("?,") || shape.contains("? ,") || shape.contains("?),")) {
            shape = ROWS.matcher(LIST.matcher(shape).replaceAll("(?, …)")).replaceAll("$1, …");
        }
        shape = shape.length() > MAX_CHARS ? shape.substring(0, MAX_CHARS) + " …" : shape;
        if (sql.length() <= MAX_CHARS) {
            KNOWN[place] = new Known(sql, shape);
        }
        return shape;
    }

    private static String withoutLiterals(String sql) {
        StringBuilder shape = new StringBuilder(Math.min(sql.length(), MAX_CHARS));
        for (int at = 0; at < sql.length();) {
            char c = sql.charAt(at);
            int end = endOfGap(sql, at);
            if (end > at) {
                shape.append(shape.isEmpty() || shape.charAt(shape.length() - 1) == ' ' ? "" : " ");
            } else if (Character.isLetter(c) || c == '_') {
                end = endOfWord(sql, at);
                boolean oracleQuote = end < sql.length() && sql.charAt(end) == '\''
                        && sql.substring(at, end).matches("(?i)n?q");
                shape.append(oracleQuote ? "? …" : sql.substring(at, end));
                end = oracleQuote ? sql.length() : end;
            } else if (Character.isDigit(c) || c == '-' && isSign(shape, sql, at)) {
                end = endOfNumber(sql, at + 1);
                shape.append('?');
            } else if (c == '\'' || c == '"' || c == '$' && DOLLAR_QUOTE.matcher(sql).region(at, sql.length())
                    .lookingAt()) {
                end = appendQuoted(shape, sql, at);
            } else {
                shape.append(c);
                end = at + 1;
            }
            at = end;
        }
        return shape.toString().strip();
    }

    /** White space or a comment. */
    private static int endOfGap(String sql, int at) {
        String closer = sql.startsWith("--", at) ? "\n" : sql.startsWith("/*", at) ? "*/" : null;
        if (closer == null) {
            return Character.isWhitespace(sql.charAt(at)) ? at + 1 : at;
        }
        int end = sql.indexOf(closer, at + 2);
        return end < 0 ? sql.length() : end + closer.length();
    }

    private static int endOfWord(String sql, int start) {
        int end = start;
        while (end < sql.length() && (Character.isLetterOrDigit(sql.charAt(end)) || sql.charAt(end) == '_')) {
            end++;
        }
        return end;
    }

    private static int endOfNumber(String sql, int start) {
        int end = endOfWord(sql, start);
        while (end < sql.length() && sql.charAt(end) == '.') {
            end = endOfWord(sql, end + 1);
        }
        return end;
    }

    private static boolean isSign(StringBuilder shape, String sql, int at) {
        int last = shape.length() - (!shape.isEmpty() && shape.charAt(shape.length() - 1) == ' ' ? 2 : 1);
        return at + 1 < sql.length() && Character.isDigit(sql.charAt(at + 1)) && last >= 0
                && "=<>(,".indexOf(shape.charAt(last)) >= 0;
    }

    /** Returns where it ends. */
    private static int appendQuoted(StringBuilder shape, String sql, int at) {
        String quote = sql.charAt(at) == '$' ? sql.substring(at, sql.indexOf('$', at + 1) + 1)
                : sql.substring(at, at + 1);
        int close = sql.indexOf(quote, at + quote.length());
        while (close > 0 && quote.length() == 1 && sql.charAt(close - 1) != '\\' && sql.startsWith(quote, close + 1)) {
            close = sql.indexOf(quote, close + 2);
        }
        // Databases disagree on a backslash before a quote, so what follows may be inside the literal.
        if (close < 0 || quote.length() == 1 && sql.charAt(close - 1) == '\\') {
            shape.append("? …");
            return sql.length();
        }
        int end = close + quote.length();
        boolean isName = quote.equals("\"") && NAME.matcher(sql).region(at + 1, close).matches()
                && (sql.startsWith(".", end) || !standsForAValue(shape));
        shape.append(isName ? sql.substring(at, end) : "?");
        return end;
    }

    /** MySQL takes double quotes for a string, where others take them for a name. */
    private static boolean standsForAValue(StringBuilder shape) {
        String before = shape.substring(Math.max(0, shape.length() - 200)).toLowerCase(Locale.ROOT);
        return !before.endsWith(".") && (BEFORE_A_VALUE.matcher(before).matches() || before.contains(" values")
                || before.lastIndexOf(" in (") > before.lastIndexOf(')'));
    }
}

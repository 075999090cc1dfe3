<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language [
  <!ENTITY name "[A-Za-z0-9_.-]+">
  <!-- Without a blank after it, a # that follows = or | starts a value, such as a colour. -->
  <!ENTITY hashValue "[=|][ \t]+#(?=[^ \t])">
]>
<!-- The attributes are named after the parser's kinds of token, and tst_syntax_definition holds the two together. -->
<language name="Basquin Grammar" section="Other" version="1" kateversion="5.62" extensions="*.grammar">
  <highlighting>
    <contexts>
      <context name="Line" attribute="Text" lineEndContext="#stay" fallthroughContext="ReadTarget">
        <DetectSpaces/>
        <DetectChar char="#" attribute="Comment" context="Comment"/>
        <RegExpr String="\$&name;(?=[ \t]*=)" attribute="Rule" context="RuleSign"/>
        <RegExpr String="@(?:header|file)(?=[ \t])" insensitive="true" attribute="Directive" context="Template"/>
        <RegExpr String="@[^ \t]*" attribute="Directive" context="Argument"/>
        <RegExpr String="(?:GET|HEAD|OPTIONS|TRACE)[ \t]+(?=/|\$\{)" insensitive="true" attribute="Method"
                 context="ReadTarget"/>
        <RegExpr String="[A-Za-z-]+[ \t]+(?=/|\$\{)" attribute="Method" context="Target"/>
      </context>

      <context name="Comment" attribute="Comment" lineEndContext="#pop"/>
      <context name="FindBodyComment" attribute="Text" lineEndContext="#stay">
        <RegExpr String="&hashValue;"/>
        <RegExpr String="(?&lt;=\t|[ \t] )#" attribute="Comment" context="Comment"/>
      </context>
      <context name="FindComment" attribute="Text" lineEndContext="#stay">
        <IncludeRules context="FindBodyComment"/>
        <RegExpr String="(?&lt;= )#(?=[ \t]|$)" attribute="Comment" context="Comment"/>
      </context>
      <context name="FindReference" attribute="Text" lineEndContext="#stay">
        <StringDetect String="$${"/>
        <RegExpr String="\$\{\{[ \t]*@nonce[ \t]*\}\}" attribute="Generator"/>
        <RegExpr String="\$\{\{[ \t]*(?:raw:)?&name;[ \t]*\}\}" attribute="Capture"/>
        <RegExpr String="\$\{[ \t]*(?:raw:)?env:&name;[ \t]*\}" attribute="Environment"/>
        <RegExpr String="\$\{[ \t]*(?:raw:)?&name;[ \t]*\}" attribute="Rule"/>
      </context>

      <!-- Directives -->
      <context name="Argument" attribute="Text" lineEndContext="#pop">
        <IncludeRules context="FindComment"/>
      </context>
      <context name="Template" attribute="Text" lineEndContext="#pop">
        <IncludeRules context="FindComment"/>
        <IncludeRules context="FindReference"/>
      </context>

      <!-- Rules -->
      <context name="RuleSign" attribute="Text" lineEndContext="#pop">
        <DetectChar char="=" context="Alternative"/>
      </context>
      <context name="Alternative" attribute="Text" lineEndContext="#pop" fallthroughContext="Value">
        <DetectSpaces/>
        <DetectChar char="|"/>
        <RegExpr String="(?&lt;=[ \t])#[ \t]+(?=[^ \t|])" attribute="Comment" context="Comment"/>
        <DetectChar char="@" attribute="File" context="File"/>
        <DetectChar char="~" attribute="Structure" context="Structure"/>
        <RegExpr String="&lt;&name;&gt;(?=[ \t]*(?:\||$)|[ \t]+#(?:[ \t]|$)|(?:[ \t]*\t|[ \t]+ )#)"
                 attribute="Generator" context="Value"/>
        <DetectChar char="#" context="Value"/>
      </context>
      <context name="Value" attribute="Text" lineEndContext="#pop">
        <RegExpr String="\\[\\|]"/>
        <DetectChar char="|" context="#pop"/>
        <IncludeRules context="FindComment"/>
        <IncludeRules context="FindReference"/>
      </context>
      <context name="File" attribute="File" lineEndContext="#pop">
        <RegExpr String="\\[\\|]"/>
        <DetectChar char="|" attribute="Text" context="#pop"/>
        <IncludeRules context="FindComment"/>
      </context>
      <context name="Structure" attribute="Structure" lineEndContext="#pop">
        <RegExpr String="(?&lt;=[ \t])\||\|(?=[ \t~@&lt;]|$)" attribute="Text" context="#pop"/>
        <IncludeRules context="FindNesting"/>
      </context>
      <context name="FindNesting" attribute="Structure" lineEndContext="#stay">
        <RegExpr String="\\."/>
        <DetectChar char="[" context="Class"/>
        <DetectChar char="(" context="Group"/>
        <RegExpr String="&hashValue;"/>
        <IncludeRules context="FindComment"/>
      </context>
      <context name="Group" attribute="Structure" lineEndContext="#pop">
        <DetectChar char=")" context="#pop"/>
        <IncludeRules context="FindNesting"/>
      </context>
      <context name="Class" attribute="Structure" lineEndContext="#pop">
        <RegExpr String="\\."/>
        <DetectChar char="]" context="#pop"/>
      </context>

      <!-- Requests -->
      <context name="ReadTarget" attribute="Text" lineEndContext="#pop">
        <RegExpr String="[ \t]+(?=#)" context="Comment"/>
        <IncludeRules context="Target"/>
      </context>
      <context name="Target" attribute="Text" lineEndContext="#pop">
        <RegExpr String="[ \t]+(?=#(?:[ \t]|$))" context="Comment"/>
        <DetectSpaces context="Body"/>
        <IncludeRules context="FindReference"/>
      </context>
      <context name="Body" attribute="Text" lineEndContext="#pop">
        <RegExpr String="(?&lt;=[ \t])&lt;&lt;(?=&name;)" attribute="Capture" context="Captures"/>
        <IncludeRules context="FindBodyComment"/>
        <IncludeRules context="FindReference"/>
      </context>
      <context name="Captures" attribute="Capture" lineEndContext="#pop">
        <RegExpr String="&hashValue;"/>
        <IncludeRules context="FindComment"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Rule" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Capture" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Method" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Generator" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="File" defStyleNum="dsImport" spellChecking="false"/>
      <itemData name="Structure" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Environment" defStyleNum="dsConstant" spellChecking="false"/>
    </itemDatas>
  </highlighting>
  <general>
    <comments>
      <comment name="singleLine" start="#" position="afterwhitespace"/>
    </comments>
  </general>
</language>

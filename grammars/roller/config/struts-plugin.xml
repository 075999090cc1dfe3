<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE struts PUBLIC "-//Apache Software Foundation//DTD Struts Configuration 2.5//EN"
    "http://struts.apache.org/dtds/struts-2.5.dtd">
<!-- Roller's entry editor fetches the URLs in two parameters, so Struts is told to accept only other names.
     An excluded pattern would not do, since Roller replaces those with its own. -->
<struts>
    <constant name="struts.override.acceptedPatterns" value="(?i)(?!.*(enclosureURL|trackbackUrl))\w+(\.\w+|\[\d+\])*"/>
</struts>

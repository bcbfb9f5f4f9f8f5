<?xml version="1.0" encoding="UTF-8"?>
<tileset name="props" tilewidth="16" tileheight="16">
 <tileoffset x="0" y="0"/>
 <tile id="0" type="fence"><objectgroup><object x="2" y="2"><polygon points="0,0 12,0 6,12"/></object></objectgroup></tile>
 <tile id="1" type="mud"><properties><property name="cost" value="4"/></properties></tile>
</tileset>

<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="48" tileheight="48" tilecount="40" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="4" />
 <image source="props.png" width="384" height="240" />
 <tile id="7">
  <animation>
   <frame tileid="7" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="130" />
   <frame tileid="24" duration="130" />
   <frame tileid="25" duration="130" />
   <frame tileid="26" duration="130" />
  </animation>
 </tile>
 <tile id="27">
  <animation>
   <frame tileid="27" duration="650" />
   <frame tileid="28" duration="650" />
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="1300" />
   <frame tileid="30" duration="1300" />
  </animation>
 </tile>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="700" />
   <frame tileid="32" duration="700" />
   <frame tileid="31" duration="700" />
   <frame tileid="33" duration="700" />
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="150" />
   <frame tileid="35" duration="150" />
   <frame tileid="36" duration="150" />
   <frame tileid="37" duration="150" />
   <frame tileid="38" duration="150" />
   <frame tileid="39" duration="150" />
  </animation>
 </tile>
</tileset>

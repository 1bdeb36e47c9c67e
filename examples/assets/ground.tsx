<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="720" columns="24">
 <properties>
  <property name="normals" type="file" value="ground-normals.png" />
 </properties>
 <image source="ground.png" width="384" height="480" />
 <tile id="0">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="180" />
   <frame tileid="2" duration="180" />
   <frame tileid="3" duration="180" />
   <frame tileid="4" duration="180" />
   <frame tileid="3" duration="180" />
   <frame tileid="2" duration="180" />
  </animation>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="180" />
   <frame tileid="6" duration="180" />
   <frame tileid="7" duration="180" />
   <frame tileid="6" duration="180" />
   <frame tileid="5" duration="180" />
   <frame tileid="8" duration="180" />
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="180" />
   <frame tileid="10" duration="180" />
   <frame tileid="9" duration="180" />
   <frame tileid="11" duration="180" />
   <frame tileid="12" duration="180" />
   <frame tileid="11" duration="180" />
  </animation>
 </tile>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="180" />
   <frame tileid="14" duration="180" />
   <frame tileid="15" duration="180" />
   <frame tileid="16" duration="180" />
   <frame tileid="15" duration="180" />
   <frame tileid="14" duration="180" />
  </animation>
 </tile>
 <tile id="17">
  <animation>
   <frame tileid="17" duration="180" />
   <frame tileid="18" duration="180" />
   <frame tileid="19" duration="180" />
   <frame tileid="18" duration="180" />
   <frame tileid="17" duration="180" />
   <frame tileid="20" duration="180" />
  </animation>
 </tile>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="180" />
   <frame tileid="22" duration="180" />
   <frame tileid="21" duration="180" />
   <frame tileid="23" duration="180" />
   <frame tileid="24" duration="180" />
   <frame tileid="23" duration="180" />
  </animation>
 </tile>
 <tile id="25">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="43">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="44">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="46">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="59">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="60">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="70">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="77">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="81">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="82">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="83">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="4" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="83" duration="260" />
   <frame tileid="84" duration="260" />
   <frame tileid="85" duration="260" />
   <frame tileid="86" duration="260" />
   <frame tileid="85" duration="260" />
   <frame tileid="84" duration="260" />
  </animation>
 </tile>
 <tile id="87">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="4" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="87" duration="260" />
   <frame tileid="88" duration="260" />
   <frame tileid="89" duration="260" />
   <frame tileid="90" duration="260" />
   <frame tileid="89" duration="260" />
   <frame tileid="88" duration="260" />
  </animation>
 </tile>
 <tile id="91">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="12" y="4" width="4" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="91" duration="260" />
   <frame tileid="92" duration="260" />
   <frame tileid="93" duration="260" />
   <frame tileid="94" duration="260" />
   <frame tileid="93" duration="260" />
   <frame tileid="92" duration="260" />
  </animation>
 </tile>
 <tile id="95">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="12" y="4" width="4" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="95" duration="260" />
   <frame tileid="96" duration="260" />
   <frame tileid="97" duration="260" />
   <frame tileid="98" duration="260" />
   <frame tileid="97" duration="260" />
   <frame tileid="96" duration="260" />
  </animation>
 </tile>
 <tile id="99">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="99" duration="260" />
   <frame tileid="100" duration="260" />
   <frame tileid="101" duration="260" />
   <frame tileid="102" duration="260" />
   <frame tileid="101" duration="260" />
   <frame tileid="100" duration="260" />
  </animation>
 </tile>
 <tile id="103">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="103" duration="260" />
   <frame tileid="104" duration="260" />
   <frame tileid="105" duration="260" />
   <frame tileid="106" duration="260" />
   <frame tileid="105" duration="260" />
   <frame tileid="104" duration="260" />
  </animation>
 </tile>
 <tile id="107">
  <objectgroup>
   <object type="floor" x="0" y="8" width="4" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="107" duration="260" />
   <frame tileid="108" duration="260" />
   <frame tileid="109" duration="260" />
   <frame tileid="110" duration="260" />
   <frame tileid="109" duration="260" />
   <frame tileid="108" duration="260" />
  </animation>
 </tile>
 <tile id="111">
  <objectgroup>
   <object type="floor" x="0" y="8" width="4" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="111" duration="260" />
   <frame tileid="112" duration="260" />
   <frame tileid="113" duration="260" />
   <frame tileid="114" duration="260" />
   <frame tileid="113" duration="260" />
   <frame tileid="112" duration="260" />
  </animation>
 </tile>
 <tile id="115">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="115" duration="260" />
   <frame tileid="116" duration="260" />
   <frame tileid="117" duration="260" />
   <frame tileid="118" duration="260" />
   <frame tileid="117" duration="260" />
   <frame tileid="116" duration="260" />
  </animation>
 </tile>
 <tile id="119">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="119" duration="260" />
   <frame tileid="120" duration="260" />
   <frame tileid="121" duration="260" />
   <frame tileid="122" duration="260" />
   <frame tileid="121" duration="260" />
   <frame tileid="120" duration="260" />
  </animation>
 </tile>
 <tile id="123">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="12" y="4" width="4" height="4" />
   <object type="floor" x="0" y="8" width="4" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="123" duration="260" />
   <frame tileid="124" duration="260" />
   <frame tileid="125" duration="260" />
   <frame tileid="126" duration="260" />
   <frame tileid="125" duration="260" />
   <frame tileid="124" duration="260" />
  </animation>
 </tile>
 <tile id="127">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="12" y="4" width="4" height="4" />
   <object type="floor" x="0" y="8" width="4" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="127" duration="260" />
   <frame tileid="128" duration="260" />
   <frame tileid="129" duration="260" />
   <frame tileid="130" duration="260" />
   <frame tileid="129" duration="260" />
   <frame tileid="128" duration="260" />
  </animation>
 </tile>
 <tile id="131">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
   <object type="floor" x="0" y="8" width="12" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="131" duration="260" />
   <frame tileid="132" duration="260" />
   <frame tileid="133" duration="260" />
   <frame tileid="134" duration="260" />
   <frame tileid="133" duration="260" />
   <frame tileid="132" duration="260" />
  </animation>
 </tile>
 <tile id="135">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
   <object type="floor" x="0" y="8" width="12" height="4" />
   <object type="floor" x="0" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="135" duration="260" />
   <frame tileid="136" duration="260" />
   <frame tileid="137" duration="260" />
   <frame tileid="138" duration="260" />
   <frame tileid="137" duration="260" />
   <frame tileid="136" duration="260" />
  </animation>
 </tile>
 <tile id="139">
  <objectgroup>
   <object type="floor" x="12" y="8" width="4" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="139" duration="260" />
   <frame tileid="140" duration="260" />
   <frame tileid="141" duration="260" />
   <frame tileid="142" duration="260" />
   <frame tileid="141" duration="260" />
   <frame tileid="140" duration="260" />
  </animation>
 </tile>
 <tile id="143">
  <objectgroup>
   <object type="floor" x="12" y="8" width="4" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="143" duration="260" />
   <frame tileid="144" duration="260" />
   <frame tileid="145" duration="260" />
   <frame tileid="146" duration="260" />
   <frame tileid="145" duration="260" />
   <frame tileid="144" duration="260" />
  </animation>
 </tile>
 <tile id="147">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="4" height="4" />
   <object type="floor" x="12" y="8" width="4" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="147" duration="260" />
   <frame tileid="148" duration="260" />
   <frame tileid="149" duration="260" />
   <frame tileid="150" duration="260" />
   <frame tileid="149" duration="260" />
   <frame tileid="148" duration="260" />
  </animation>
 </tile>
 <tile id="151">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="4" height="4" />
   <object type="floor" x="12" y="8" width="4" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="151" duration="260" />
   <frame tileid="152" duration="260" />
   <frame tileid="153" duration="260" />
   <frame tileid="154" duration="260" />
   <frame tileid="153" duration="260" />
   <frame tileid="152" duration="260" />
  </animation>
 </tile>
 <tile id="155">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="155" duration="260" />
   <frame tileid="156" duration="260" />
   <frame tileid="157" duration="260" />
   <frame tileid="158" duration="260" />
   <frame tileid="157" duration="260" />
   <frame tileid="156" duration="260" />
  </animation>
 </tile>
 <tile id="159">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="159" duration="260" />
   <frame tileid="160" duration="260" />
   <frame tileid="161" duration="260" />
   <frame tileid="162" duration="260" />
   <frame tileid="161" duration="260" />
   <frame tileid="160" duration="260" />
  </animation>
 </tile>
 <tile id="163">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
   <object type="floor" x="4" y="8" width="12" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="163" duration="260" />
   <frame tileid="164" duration="260" />
   <frame tileid="165" duration="260" />
   <frame tileid="166" duration="260" />
   <frame tileid="165" duration="260" />
   <frame tileid="164" duration="260" />
  </animation>
 </tile>
 <tile id="167">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="8" />
   <object type="floor" x="4" y="8" width="12" height="4" />
   <object type="floor" x="8" y="12" width="8" height="4" />
  </objectgroup>
  <animation>
   <frame tileid="167" duration="260" />
   <frame tileid="168" duration="260" />
   <frame tileid="169" duration="260" />
   <frame tileid="170" duration="260" />
   <frame tileid="169" duration="260" />
   <frame tileid="168" duration="260" />
  </animation>
 </tile>
 <tile id="171">
  <objectgroup>
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="171" duration="260" />
   <frame tileid="172" duration="260" />
   <frame tileid="173" duration="260" />
   <frame tileid="174" duration="260" />
   <frame tileid="173" duration="260" />
   <frame tileid="172" duration="260" />
  </animation>
 </tile>
 <tile id="175">
  <objectgroup>
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="175" duration="260" />
   <frame tileid="176" duration="260" />
   <frame tileid="177" duration="260" />
   <frame tileid="178" duration="260" />
   <frame tileid="177" duration="260" />
   <frame tileid="176" duration="260" />
  </animation>
 </tile>
 <tile id="179">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="179" duration="260" />
   <frame tileid="180" duration="260" />
   <frame tileid="181" duration="260" />
   <frame tileid="182" duration="260" />
   <frame tileid="181" duration="260" />
   <frame tileid="180" duration="260" />
  </animation>
 </tile>
 <tile id="183">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="4" />
   <object type="floor" x="0" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="183" duration="260" />
   <frame tileid="184" duration="260" />
   <frame tileid="185" duration="260" />
   <frame tileid="186" duration="260" />
   <frame tileid="185" duration="260" />
   <frame tileid="184" duration="260" />
  </animation>
 </tile>
 <tile id="187">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="4" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="187" duration="260" />
   <frame tileid="188" duration="260" />
   <frame tileid="189" duration="260" />
   <frame tileid="190" duration="260" />
   <frame tileid="189" duration="260" />
   <frame tileid="188" duration="260" />
  </animation>
 </tile>
 <tile id="191">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="4" />
   <object type="floor" x="4" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="191" duration="260" />
   <frame tileid="192" duration="260" />
   <frame tileid="193" duration="260" />
   <frame tileid="194" duration="260" />
   <frame tileid="193" duration="260" />
   <frame tileid="192" duration="260" />
  </animation>
 </tile>
 <tile id="195" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="196" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="197" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="198" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="199" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="200" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="201" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="202" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="231" type="soft" />
 <tile id="232" type="soft" />
 <tile id="233" type="soft" />
 <tile id="234" type="soft" />
 <tile id="235" type="soft" />
 <tile id="236" type="soft" />
 <tile id="237" type="soft" />
 <tile id="238" type="soft" />
 <tile id="267" type="soft" />
 <tile id="268" type="soft" />
 <tile id="269" type="soft" />
 <tile id="270" type="soft" />
 <tile id="271" type="soft" />
 <tile id="272" type="soft" />
 <tile id="273" type="soft" />
 <tile id="274" type="soft" />
 <tile id="303" type="soft" />
 <tile id="304" type="soft" />
 <tile id="305" type="soft" />
 <tile id="306" type="soft" />
 <tile id="307" type="soft" />
 <tile id="308" type="soft" />
 <tile id="309" type="soft" />
 <tile id="310" type="soft" />
 <tile id="311" type="hard" />
 <tile id="312" type="hard" />
 <tile id="313" type="hard" />
 <tile id="314" type="hard" />
 <tile id="315" type="hard" />
 <tile id="316" type="hard" />
 <tile id="317" type="hard" />
 <tile id="318" type="hard" />
 <tile id="319" type="hard" />
 <tile id="320" type="hard" />
 <tile id="321" type="hard" />
 <tile id="322" type="hard" />
 <tile id="323" type="hard" />
 <tile id="324" type="hard" />
 <tile id="325" type="hard" />
 <tile id="326" type="hard" />
 <tile id="327" type="hard" />
 <tile id="328" type="hard" />
 <tile id="329" type="hard" />
 <tile id="330" type="hard" />
 <tile id="331" type="hard" />
 <tile id="332" type="hard" />
 <tile id="333" type="hard" />
 <tile id="334" type="hard" />
 <tile id="335" type="hard" />
 <tile id="336" type="hard" />
 <tile id="337" type="hard" />
 <tile id="338" type="hard" />
 <tile id="339" type="hard" />
 <tile id="340" type="hard" />
 <tile id="341" type="hard" />
 <tile id="342" type="hard" />
 <tile id="343" type="hard" />
 <tile id="344" type="hard" />
 <tile id="345" type="hard" />
 <tile id="346" type="hard" />
 <tile id="347" type="hard" />
 <tile id="348" type="hard" />
 <tile id="349" type="hard" />
 <tile id="350" type="hard" />
 <tile id="351" type="hard" />
 <tile id="352" type="hard" />
 <tile id="353" type="hard" />
 <tile id="354" type="hard" />
 <tile id="355" type="hard" />
 <tile id="356" type="hard" />
 <tile id="357" type="hard" />
 <tile id="358" type="hard" />
 <tile id="359" type="hard" />
 <tile id="360" type="hard" />
 <tile id="361" type="hard" />
 <tile id="362" type="hard" />
 <tile id="363" type="hard" />
 <tile id="364" type="hard" />
 <tile id="365" type="hard" />
 <tile id="366" type="hard" />
 <tile id="367" type="hard" />
 <tile id="368" type="hard" />
 <tile id="369" type="hard" />
 <tile id="370" type="hard" />
 <tile id="371" type="hard" />
 <tile id="372" type="hard" />
 <tile id="373" type="hard" />
 <tile id="374" type="hard" />
 <tile id="375" type="hard" />
 <tile id="376" type="hard" />
 <tile id="377" type="hard" />
 <tile id="378" type="hard" />
 <tile id="379" type="hard" />
 <tile id="380" type="hard" />
 <tile id="381" type="hard" />
 <tile id="382" type="hard" />
 <tile id="411" type="soft" />
 <tile id="412" type="soft" />
 <tile id="413" type="soft" />
 <tile id="414" type="soft" />
 <tile id="415" type="soft" />
 <tile id="416" type="soft" />
 <tile id="417" type="soft" />
 <tile id="418" type="soft" />
 <tile id="419" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="420" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="421" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="422" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="423" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="424" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="425" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="426" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="427" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="428" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="429" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="430" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="431" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="0" y="8" width="12" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="432" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="0" y="8" width="12" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="433" type="hard">
  <objectgroup>
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="434" type="hard">
  <objectgroup>
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="435" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="436" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="437" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="438" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="439" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="4" y="8" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="440" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="4" y="8" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="441" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="442" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="443" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="444" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="445" type="hard">
  <objectgroup>
   <object type="wall" x="4" y="0" width="12" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="446" type="hard">
  <objectgroup>
   <object type="wall" x="4" y="0" width="12" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="447" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="448" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="449" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="450" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="451" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="452" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="453" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="454" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="455">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="456">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="457">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="458">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="459">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="460">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="461">
  <objectgroup>
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="462">
  <objectgroup>
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="463">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="16" />
  </objectgroup>
 </tile>
 <tile id="464">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="16" />
  </objectgroup>
 </tile>
 <tile id="465">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="4" />
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="466">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="4" />
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="467">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
   <object type="floor" x="0" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="8" height="4" />
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="468">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
   <object type="floor" x="0" y="4" width="12" height="4" />
   <object type="floor" x="0" y="8" width="8" height="4" />
   <object type="floor" x="0" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="469">
  <objectgroup>
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="470">
  <objectgroup>
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="471">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="472">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="473">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="16" />
  </objectgroup>
 </tile>
 <tile id="474">
  <objectgroup>
   <object type="floor" x="12" y="0" width="4" height="16" />
  </objectgroup>
 </tile>
 <tile id="475">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
   <object type="floor" x="4" y="4" width="12" height="4" />
   <object type="floor" x="8" y="8" width="8" height="4" />
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="476">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="4" />
   <object type="floor" x="4" y="4" width="12" height="4" />
   <object type="floor" x="8" y="8" width="8" height="4" />
   <object type="floor" x="12" y="12" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="477">
  <objectgroup>
   <object type="floor" x="0" y="12" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="478">
  <objectgroup>
   <object type="floor" x="0" y="12" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="479">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
   <object type="floor" x="0" y="4" width="8" height="4" />
   <object type="floor" x="0" y="8" width="12" height="4" />
   <object type="floor" x="0" y="12" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="480">
  <objectgroup>
   <object type="floor" x="0" y="0" width="4" height="4" />
   <object type="floor" x="0" y="4" width="8" height="4" />
   <object type="floor" x="0" y="8" width="12" height="4" />
   <object type="floor" x="0" y="12" width="16" height="4" />
  </objectgroup>
 </tile>
 <tile id="481">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="8" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="482">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="8" />
   <object type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="483" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="484" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="485" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="486" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="487" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="488" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="489" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="490" type="soft">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="491" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="492" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="493" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="494" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="495" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="496" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="497" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="498" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="499" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="500" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="501" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="502" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="4" />
   <object type="wall" x="12" y="4" width="4" height="4" />
   <object type="wall" x="0" y="8" width="4" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="503" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="0" y="8" width="12" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="504" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="0" y="8" width="12" height="4" />
   <object type="wall" x="0" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="505" type="hard">
  <objectgroup>
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="506" type="hard">
  <objectgroup>
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="507" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="508" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="4" height="4" />
   <object type="wall" x="12" y="8" width="4" height="4" />
   <object type="wall" x="8" y="12" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="509" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="510" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="511" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="4" y="8" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="512" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="8" />
   <object type="wall" x="4" y="8" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="513" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="514" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="515" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="516" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="8" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="517" type="hard">
  <objectgroup>
   <object type="wall" x="4" y="0" width="12" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="518" type="hard">
  <objectgroup>
   <object type="wall" x="4" y="0" width="12" height="4" />
   <object type="wall" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="519" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="520">
  <animation>
   <frame tileid="520" duration="420" />
   <frame tileid="520" duration="420" />
   <frame tileid="521" duration="420" />
  </animation>
 </tile>
 <tile id="522">
  <animation>
   <frame tileid="522" duration="420" />
   <frame tileid="522" duration="420" />
   <frame tileid="523" duration="420" />
  </animation>
 </tile>
 <tile id="524">
  <animation>
   <frame tileid="524" duration="420" />
   <frame tileid="524" duration="420" />
   <frame tileid="525" duration="420" />
  </animation>
 </tile>
 <tile id="526">
  <animation>
   <frame tileid="526" duration="420" />
   <frame tileid="526" duration="420" />
   <frame tileid="527" duration="420" />
  </animation>
 </tile>
 <tile id="528">
  <animation>
   <frame tileid="528" duration="420" />
   <frame tileid="528" duration="420" />
   <frame tileid="529" duration="420" />
  </animation>
 </tile>
 <tile id="532" type="soft">
  <properties>
   <property name="holds" value="mushroom" />
  </properties>
 </tile>
 <tile id="533" type="soft">
  <properties>
   <property name="holds" value="shell" />
  </properties>
 </tile>
 <tile id="535">
  <animation>
   <frame tileid="535" duration="490" />
   <frame tileid="535" duration="490" />
   <frame tileid="536" duration="490" />
  </animation>
 </tile>
 <tile id="537">
  <animation>
   <frame tileid="537" duration="490" />
   <frame tileid="537" duration="490" />
   <frame tileid="538" duration="490" />
  </animation>
 </tile>
 <tile id="539">
  <animation>
   <frame tileid="539" duration="490" />
   <frame tileid="539" duration="490" />
   <frame tileid="540" duration="490" />
  </animation>
 </tile>
 <tile id="541">
  <animation>
   <frame tileid="541" duration="490" />
   <frame tileid="541" duration="490" />
   <frame tileid="542" duration="490" />
  </animation>
 </tile>
 <tile id="543">
  <animation>
   <frame tileid="543" duration="490" />
   <frame tileid="543" duration="490" />
   <frame tileid="544" duration="490" />
  </animation>
 </tile>
 <tile id="547" type="soft">
  <properties>
   <property name="holds" value="mushroom" />
  </properties>
 </tile>
 <tile id="548" type="soft">
  <properties>
   <property name="holds" value="shell" />
  </properties>
 </tile>
 <tile id="550">
  <animation>
   <frame tileid="550" duration="560" />
   <frame tileid="550" duration="560" />
   <frame tileid="551" duration="560" />
  </animation>
 </tile>
 <tile id="552">
  <animation>
   <frame tileid="552" duration="560" />
   <frame tileid="552" duration="560" />
   <frame tileid="553" duration="560" />
  </animation>
 </tile>
 <tile id="554">
  <animation>
   <frame tileid="554" duration="560" />
   <frame tileid="554" duration="560" />
   <frame tileid="555" duration="560" />
  </animation>
 </tile>
 <tile id="556">
  <animation>
   <frame tileid="556" duration="560" />
   <frame tileid="556" duration="560" />
   <frame tileid="557" duration="560" />
  </animation>
 </tile>
 <tile id="558">
  <animation>
   <frame tileid="558" duration="560" />
   <frame tileid="558" duration="560" />
   <frame tileid="559" duration="560" />
  </animation>
 </tile>
 <tile id="562" type="soft">
  <properties>
   <property name="holds" value="mushroom" />
  </properties>
 </tile>
 <tile id="563" type="soft">
  <properties>
   <property name="holds" value="shell" />
  </properties>
 </tile>
 <tile id="565" type="soft">
  <properties>
   <property name="holds" value="wheat" />
  </properties>
  <animation>
   <frame tileid="565" duration="700" />
   <frame tileid="566" duration="700" />
  </animation>
 </tile>
 <tile id="567" type="soft">
  <properties>
   <property name="holds" value="cabbage" />
  </properties>
 </tile>
 <tile id="568" type="soft">
  <properties>
   <property name="holds" value="pumpkin" />
  </properties>
 </tile>
 <tile id="569" type="hole" />
 <tile id="570" type="soft">
  <properties>
   <property name="holds" value="sunstone" />
  </properties>
  <animation>
   <frame tileid="570" duration="110" />
   <frame tileid="570" duration="110" />
   <frame tileid="570" duration="110" />
   <frame tileid="571" duration="110" />
   <frame tileid="572" duration="110" />
   <frame tileid="573" duration="110" />
   <frame tileid="574" duration="110" />
   <frame tileid="575" duration="110" />
  </animation>
 </tile>
 <tile id="576" type="soft">
  <properties>
   <property name="holds" value="coin" />
  </properties>
 </tile>
 <tile id="577" type="soft">
  <properties>
   <property name="holds" value="boot" />
  </properties>
 </tile>
 <tile id="578" type="soft">
  <properties>
   <property name="holds" value="key" />
  </properties>
 </tile>
 <tile id="579" type="soft">
  <properties>
   <property name="holds" value="ruby" />
  </properties>
 </tile>
 <tile id="580" type="soft">
  <properties>
   <property name="holds" value="potion" />
  </properties>
 </tile>
 <tile id="581" type="hard" />
 <tile id="582" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="583" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="10" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="584" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="8" y="10" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="585" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="0" width="4" height="14" />
  </objectgroup>
 </tile>
 <tile id="586" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
  </objectgroup>
 </tile>
 <tile id="587" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
  </objectgroup>
 </tile>
 <tile id="588" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
  </objectgroup>
 </tile>
 <tile id="589" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="590" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="591" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="592" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="593" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="0" width="4" height="14" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="594" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="595" type="hard">
  <objectgroup>
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="596" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="10" width="8" height="4" />
   <object type="wall" x="8" y="10" width="8" height="4" />
   <object type="wall" x="6" y="0" width="4" height="14" />
   <object type="wall" x="6" y="10" width="4" height="6" />
  </objectgroup>
 </tile>
 <tile id="597" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="14" width="10" height="2" />
  </objectgroup>
 </tile>
 <tile id="598" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="14" width="16" height="2" />
  </objectgroup>
 </tile>
 <tile id="599" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="14" width="16" height="2" />
  </objectgroup>
 </tile>
 <tile id="600" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="14" width="16" height="2" />
  </objectgroup>
 </tile>
 <tile id="601" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="14" width="16" height="2" />
  </objectgroup>
 </tile>
 <tile id="602" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="14" width="10" height="2" />
  </objectgroup>
 </tile>
 <tile id="603" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="0" width="10" height="16" />
   <object type="floor" x="6" y="4" width="10" height="12" />
  </objectgroup>
 </tile>
 <tile id="604" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
   <object type="floor" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="605" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
   <object type="floor" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="606" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
   <object type="floor" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="607" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="16" />
   <object type="floor" x="0" y="4" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="608" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="10" height="16" />
   <object type="floor" x="0" y="4" width="10" height="12" />
  </objectgroup>
 </tile>
 <tile id="609" type="hard">
  <objectgroup>
   <object type="wall" x="6" y="0" width="10" height="14" />
   <object type="floor" x="6" y="0" width="10" height="8" />
  </objectgroup>
 </tile>
 <tile id="610" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="14" />
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="611" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="14" />
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="612" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="14" />
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="613" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="16" height="14" />
   <object type="floor" x="0" y="0" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="614" type="hard">
  <objectgroup>
   <object type="wall" x="0" y="0" width="10" height="14" />
   <object type="floor" x="0" y="0" width="10" height="8" />
  </objectgroup>
 </tile>
 <tile id="615" type="hard" />
 <tile id="616" type="hard" />
 <tile id="617" type="hard" />
 <tile id="618" type="hard" />
 <tile id="619" type="hard" />
 <tile id="620" type="hard" />
 <tile id="621" type="hard">
  <objectgroup>
   <object type="floor" x="4" y="2" width="12" height="14" />
  </objectgroup>
 </tile>
 <tile id="622" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="2" width="12" height="14" />
  </objectgroup>
 </tile>
 <tile id="623" type="hard">
  <objectgroup>
   <object type="floor" x="4" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="624" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="625" type="hard">
  <objectgroup>
   <object type="floor" x="4" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="626" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="627" type="hard">
  <objectgroup>
   <object type="floor" x="4" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="628" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="12" height="16" />
  </objectgroup>
 </tile>
 <tile id="629" type="hard">
  <objectgroup>
   <object type="floor" x="4" y="0" width="12" height="6" />
  </objectgroup>
 </tile>
 <tile id="630" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="12" height="6" />
  </objectgroup>
 </tile>
 <tile id="631" type="hard">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="632" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="633" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="634" type="hard">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="635" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="636" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="637" type="hard">
  <objectgroup>
   <object type="floor" x="8" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="638" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="639" type="hard">
  <objectgroup>
   <object type="floor" x="0" y="0" width="8" height="16" />
  </objectgroup>
 </tile>
 <tile id="640" type="hard">
  <animation>
   <frame tileid="640" duration="110" />
   <frame tileid="641" duration="110" />
   <frame tileid="642" duration="110" />
   <frame tileid="643" duration="110" />
  </animation>
 </tile>
 <tile id="644" type="hard">
  <animation>
   <frame tileid="644" duration="110" />
   <frame tileid="645" duration="110" />
   <frame tileid="646" duration="110" />
   <frame tileid="647" duration="110" />
  </animation>
 </tile>
 <tile id="648" type="hard">
  <animation>
   <frame tileid="648" duration="110" />
   <frame tileid="649" duration="110" />
   <frame tileid="650" duration="110" />
   <frame tileid="651" duration="110" />
  </animation>
 </tile>
 <tile id="652" type="hard">
  <animation>
   <frame tileid="652" duration="110" />
   <frame tileid="653" duration="110" />
   <frame tileid="654" duration="110" />
   <frame tileid="655" duration="110" />
  </animation>
 </tile>
 <tile id="656" type="hard">
  <animation>
   <frame tileid="656" duration="110" />
   <frame tileid="657" duration="110" />
   <frame tileid="658" duration="110" />
   <frame tileid="659" duration="110" />
  </animation>
 </tile>
 <tile id="660" type="hard">
  <animation>
   <frame tileid="660" duration="110" />
   <frame tileid="661" duration="110" />
   <frame tileid="662" duration="110" />
   <frame tileid="663" duration="110" />
  </animation>
 </tile>
 <tile id="664" type="hard">
  <animation>
   <frame tileid="664" duration="110" />
   <frame tileid="665" duration="110" />
   <frame tileid="666" duration="110" />
   <frame tileid="667" duration="110" />
  </animation>
 </tile>
 <tile id="668" type="hard">
  <animation>
   <frame tileid="668" duration="110" />
   <frame tileid="669" duration="110" />
   <frame tileid="670" duration="110" />
   <frame tileid="671" duration="110" />
  </animation>
 </tile>
 <tile id="672" type="hard">
  <animation>
   <frame tileid="672" duration="110" />
   <frame tileid="673" duration="110" />
   <frame tileid="674" duration="110" />
   <frame tileid="675" duration="110" />
  </animation>
 </tile>
 <tile id="676" type="hard">
  <animation>
   <frame tileid="676" duration="110" />
   <frame tileid="677" duration="110" />
   <frame tileid="678" duration="110" />
   <frame tileid="679" duration="110" />
  </animation>
 </tile>
 <tile id="680" type="hard">
  <animation>
   <frame tileid="680" duration="110" />
   <frame tileid="681" duration="110" />
   <frame tileid="682" duration="110" />
   <frame tileid="683" duration="110" />
  </animation>
 </tile>
 <tile id="684" type="hard">
  <animation>
   <frame tileid="684" duration="110" />
   <frame tileid="685" duration="110" />
   <frame tileid="686" duration="110" />
   <frame tileid="687" duration="110" />
  </animation>
 </tile>
 <tile id="688" type="hard">
  <animation>
   <frame tileid="688" duration="110" />
   <frame tileid="689" duration="110" />
   <frame tileid="690" duration="110" />
   <frame tileid="691" duration="110" />
  </animation>
 </tile>
 <tile id="692" type="hard">
  <animation>
   <frame tileid="692" duration="110" />
   <frame tileid="693" duration="110" />
   <frame tileid="694" duration="110" />
   <frame tileid="695" duration="110" />
  </animation>
 </tile>
 <tile id="696" type="hard">
  <animation>
   <frame tileid="696" duration="110" />
   <frame tileid="697" duration="110" />
   <frame tileid="698" duration="110" />
   <frame tileid="699" duration="110" />
  </animation>
 </tile>
 <tile id="700" type="hard">
  <animation>
   <frame tileid="700" duration="110" />
   <frame tileid="701" duration="110" />
   <frame tileid="702" duration="110" />
   <frame tileid="703" duration="110" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="shelf" type="corner" tile="-1">
   <wangcolor name="shelf" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="25" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="26" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="27" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="28" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="29" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="30" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="31" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="32" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="33" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="34" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="35" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="36" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="39" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="44" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="45" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="46" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="47" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="48" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="49" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="50" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="shallows" type="corner" tile="-1">
   <wangcolor name="shallows" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="54" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="55" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="56" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="57" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="58" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="59" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="60" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="61" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="63" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="64" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="65" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="66" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="67" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="68" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="69" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="70" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="71" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="72" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="73" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="77" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="78" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="79" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="82" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="beach" type="corner" tile="-1">
   <wangcolor name="beach" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="83" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="87" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="91" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="95" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="99" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="103" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="107" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="111" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="115" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="119" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="123" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="127" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="131" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="135" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="139" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="143" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="147" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="151" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="155" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="159" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="163" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="167" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="171" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="175" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="179" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="183" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="187" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="191" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="195" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="196" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="197" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="198" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="199" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="200" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="201" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="202" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="grass" type="corner" tile="-1">
   <wangcolor name="grass" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="203" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="204" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="205" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="206" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="207" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="208" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="209" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="210" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="211" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="212" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="213" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="214" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="215" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="216" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="217" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="218" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="219" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="220" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="221" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="222" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="223" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="224" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="225" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="226" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="227" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="228" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="229" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="230" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="231" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="232" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="233" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="234" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="235" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="236" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="237" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="238" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="thicket" type="corner" tile="-1">
   <wangcolor name="thicket" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="239" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="240" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="241" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="242" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="243" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="244" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="245" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="246" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="247" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="248" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="249" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="250" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="251" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="252" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="253" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="254" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="255" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="256" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="257" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="258" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="259" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="260" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="261" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="262" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="263" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="264" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="265" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="266" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="267" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="268" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="269" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="270" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="271" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="272" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="273" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="274" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="meadow" type="corner" tile="-1">
   <wangcolor name="meadow" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="275" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="276" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="277" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="278" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="279" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="280" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="281" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="282" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="283" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="284" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="285" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="286" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="287" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="288" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="289" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="290" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="291" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="292" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="293" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="294" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="295" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="296" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="297" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="298" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="299" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="300" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="301" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="302" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="303" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="304" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="305" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="306" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="307" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="308" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="309" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="310" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="311" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="312" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="313" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="314" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="315" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="316" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="317" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="318" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="319" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="320" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="321" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="322" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="323" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="324" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="325" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="326" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="327" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="328" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="329" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="330" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="331" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="332" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="333" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="334" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="335" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="336" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="337" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="338" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="339" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="340" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="341" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="342" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="343" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="344" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="345" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="346" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="paving" type="corner" tile="-1">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="347" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="348" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="349" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="350" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="351" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="352" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="353" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="354" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="355" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="356" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="357" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="358" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="359" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="360" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="361" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="362" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="363" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="364" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="365" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="366" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="367" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="368" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="369" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="370" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="371" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="372" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="373" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="374" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="375" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="376" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="377" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="378" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="379" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="380" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="381" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="382" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="soil" type="corner" tile="-1">
   <wangcolor name="soil" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="383" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="384" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="385" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="386" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="387" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="388" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="389" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="390" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="391" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="392" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="393" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="394" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="395" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="396" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="397" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="398" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="399" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="400" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="401" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="402" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="403" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="404" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="405" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="406" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="407" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="408" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="409" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="410" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="411" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="412" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="413" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="414" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="415" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="416" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="417" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="418" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="rock" type="corner" tile="-1">
   <wangcolor name="rock" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="419" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="420" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="421" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="422" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="423" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="424" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="425" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="426" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="427" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="428" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="429" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="430" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="431" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="432" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="433" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="434" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="435" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="436" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="437" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="438" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="439" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="440" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="441" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="442" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="443" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="444" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="445" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="446" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="447" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="448" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="449" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="450" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="451" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="452" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="453" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="454" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="plateau" type="corner" tile="-1">
   <wangcolor name="plateau" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="455" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="456" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="457" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="458" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="459" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="460" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="461" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="462" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="463" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="464" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="465" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="466" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="467" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="468" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="469" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="470" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="471" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="472" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="473" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="474" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="475" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="476" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="477" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="478" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="479" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="480" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="481" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="482" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="483" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="484" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="485" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="486" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="487" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="488" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="489" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="490" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="stream" type="corner" tile="-1">
   <wangcolor name="stream" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="491" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="492" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="493" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="494" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="495" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="496" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="497" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="498" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="499" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="500" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="501" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="502" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="503" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="504" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="505" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="506" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="507" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="508" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="509" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="510" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="511" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="512" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="513" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="514" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="515" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="516" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="517" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="518" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="519" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>

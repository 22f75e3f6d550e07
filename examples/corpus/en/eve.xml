<author lang="en">
	<documents>
		<document><![CDATA[Forty degrees in Melbourne this arvo and the tram has no air con 😩]]></document>
		<document><![CDATA[Brekkie at Bondi with the girls, so gorgeous]]></document>
		<document><![CDATA[As a mum of three I deserve a medal for surviving Woolies today]]></document>
		<document><![CDATA[Heaps of lorikeets on the balcony this morning, love them]]></document>
		<document><![CDATA[Counting down to our Queensland holiday xx]]></document>
		<document><![CDATA[My hubby forgot the sunscreen again. Welcome to Australia, darling]]></document>
	</documents>
</author>

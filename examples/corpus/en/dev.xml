<author lang="en">
	<documents>
		<document><![CDATA[The Cubs bullpen is going to give me a heart attack, man]]></document>
		<document><![CDATA[Drove from Chicago to Ohio for the game. Worth every mile, dude]]></document>
		<document><![CDATA[That quarterback is the best in the NFL and it's not close]]></document>
		<document><![CDATA[My wife says no more grills. I have three. Send help]]></document>
		<document><![CDATA[Congress could fix the highways instead of arguing about it]]></document>
		<document><![CDATA[New graphics card showed up, there goes the weekend]]></document>
	</documents>
</author>

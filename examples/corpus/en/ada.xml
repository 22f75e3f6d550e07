<author lang="en">
	<documents>
		<document><![CDATA[Lovely walk along the canal this morning, then a proper cup of tea with my mum 😊]]></document>
		<document><![CDATA[The Tube is delayed again. Twenty minutes stuck outside King's Cross, brilliant.]]></document>
		<document><![CDATA[My husband has finally admitted that my colour scheme for the kitchen was right]]></document>
		<document><![CDATA[So excited for Bake Off tonight!! Biscuits at the ready xx]]></document>
		<document><![CDATA[Popped into Tesco for milk and came home with three candles and no milk]]></document>
		<document><![CDATA[Thank you to the wonderful NHS nurses in Leeds who looked after my nan ❤️]]></document>
	</documents>
</author>
